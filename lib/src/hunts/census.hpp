#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory_resource>
#include <span>
#include <vector>

#include "choice/answerer.hpp"

namespace stones::detail {

/// Counts the piles of a range by their answer. A row is handed on as soon as no later pile can
/// join it, so a game whose counts grow with the pile needs little memory.
class Census {
 public:
  using Visit = std::function<void(const CensusRow&)>;

  /// Without a largest round, all rows wait for the end.
  Census(Answerer::Round largest, MemoryBudget& budget, Visit visit);

  /// Takes the reports in order.
  void add(const Report& report);
  void finish();

 private:
  struct Share {
    Count piles = 0;
    Pile first = 0;
  };

  /// Neighbouring piles mostly have neighbouring answers, so rows are kept this many together.
  static constexpr Count rows_per_group = 16;
  using Group = std::array<Share, rows_per_group>;

  void add_cells(Pile first, std::span<const std::uint8_t> cells);
  template <class Cell>
  void add_cells(Pile first, std::span<const Cell> cells);
  void add_piles(Answer moves, Count piles, Pile first);
  Group& group_of(Count moves);
  Group& find_group(Count number);
  void release_up_to(Count moves);

  Wide round_;
  std::size_t players_;
  Visit visit_;
  std::pmr::map<Count, Group> groups_;  // By their moves divided by the size of a group.
  // Groups that were used lately, each at its number modulo the size. Neighbouring piles may have
  // thousands of counts, and to find each in the tree would cost far more than its answer did.
  std::pmr::vector<std::pair<const Count, Group>*> shortcuts_;
  Share impossible_;
};

}  // namespace stones::detail
