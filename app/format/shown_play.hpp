#pragma once

#include <functional>
#include <string_view>

#include "settings/amounts.hpp"
#include "stones/part_set.hpp"
#include "stones/play.hpp"

namespace stones::app {

/// A longer play is only ever shown as a tally.
inline constexpr Count most_listed_moves = 1'000'000;

/// A Play or a Bag, as rows. It must not outlive that.
class ShownPlay {
 public:
  /// A move, or all of one player's moves with one part.
  struct Row {
    std::size_t player;
    Amount take;
    Count times;
    Count cost;  ///< Of all those times.
    std::string_view label;
  };

  explicit ShownPlay(const Play& play) : total(play.pile()), moves(play.moves()), play_(&play) {}
  explicit ShownPlay(const Bag& bag)
      : total(bag.total), moves(bag.moves), cost(bag.cost), bag_(&bag) {}

  void for_each_row(bool is_tally, const std::function<void(const Row&)>& visit) const;

  /// Throws Failure if the play is too long to list.
  void require_listable(const Amounts& amounts) const;

  Amount total;
  Count moves;
  std::optional<Count> cost;

 private:
  const Play* play_ = nullptr;
  const Bag* bag_ = nullptr;
};

}  // namespace stones::app
