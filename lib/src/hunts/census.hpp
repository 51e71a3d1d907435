#pragma once

#include <functional>
#include <map>
#include <memory_resource>
#include <span>
#include <vector>

#include "arithmetic.hpp"
#include "engines/common/range_engine.hpp"

namespace stones::detail {

/// Counts the piles of a range by their answer. A row is handed on as soon as no later pile can
/// join it, so a game whose counts grow with the pile needs little memory.
class Census {
 public:
  using Visit = std::function<void(const CensusRow&)>;

  Census(const GameContext& context, Visit visit);

  /// Takes the reports in order.
  void add(const Report& report);
  void finish();

 private:
  struct Share {
    Count piles = 0;
    Pile first = 0;
  };

  void add_cells(Pile first, std::span<const std::uint8_t> cells);
  template <class Cell>
  void add_cells(Pile first, std::span<const Cell> cells);
  void add_piles(Answer moves, Count piles, Pile first);
  Share& row_of(Count moves);
  void release_up_to(Count moves);

  Wide round_;  // The most that one move by each player takes.
  std::size_t players_;
  Visit visit_;
  std::pmr::map<Count, Share> rows_;
  // Rows that were used lately, each at its count modulo the size. Neighbouring piles may have
  // thousands of counts, and to find each in the tree would cost far more than its answer did.
  std::pmr::vector<std::pair<const Count, Share>*> shortcuts_;
  Share impossible_;
};

}  // namespace stones::detail
