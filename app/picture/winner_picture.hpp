#pragma once

#include <string>
#include <vector>

#include "format/captions.hpp"
#include "settings/pile_range.hpp"

namespace stones::app {

/// What `table` draws for who wins: the piles as the cells of a calendar, in the winner's colour.
/// In a long range, a cell has several piles and is split by their winners.
class WinnerPicture {
 public:
  explicit WinnerPicture(PileRange range);

  void add(Pile pile, const Answer& winner) {
    ++wins_[static_cast<std::size_t>((pile - range_.first) / piles_per_cell_)][winner == 0 ? 0 : 1];
  }

  [[nodiscard]] std::string draw(const Captions& captions, const Rules& rules) const;

 private:
  PileRange range_;
  Pile piles_per_cell_;
  std::vector<std::array<Count, 2>> wins_;
};

}  // namespace stones::app
