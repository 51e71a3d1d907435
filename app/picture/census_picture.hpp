#pragma once

#include <optional>
#include <string>
#include <vector>

#include "format/captions.hpp"
#include "settings/pile_range.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// What `stats` draws: a bar for each answer, or for each group of answers where they are many.
class CensusPicture {
 public:
  /// Takes the rows in order.
  void add(const CensusRow& row);

  [[nodiscard]] std::string draw(const Captions& captions, const Rules& rules,
                                 PileRange range) const;

 private:
  struct Bar {
    Answer first_moves;
    Answer last_moves;
    Count least_piles;
    Count most_piles;
    Pile first_pile;

    void join(const Bar& later);
  };

  std::vector<Bar> bars_;
  std::optional<Bar> impossible_;
  Count rows_ = 0;
  Count rows_per_bar_ = 1;
};

}  // namespace stones::app
