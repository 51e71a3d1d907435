#include "format/shown_play.hpp"

#include <fmt/format.h>

#include "failure.hpp"

namespace stones::app {

void ShownPlay::for_each_row(bool is_tally, const std::function<void(const Row&)>& visit) const {
  if (bag_ != nullptr) {
    for (const auto& [part, times] : bag_->runs) {
      const Count together = is_tally ? times : 1;
      const Row row{0, part.take, together, part.cost.value_or(0) * together, part.label};
      for (Count done = 0; done < times; done += together) visit(row);
    }
  } else if (is_tally) {
    for (std::size_t player = 0; player < play_->players(); ++player) {
      for (const TakeRun& run : play_->tally(player)) visit({player, run.take, run.times, 0, ""});
    }
  } else {
    play_->for_each_move([&](const Move& move) { visit({move.player, move.take, 1, 0, ""}); });
  }
}

void ShownPlay::require_listable(const Amounts& amounts) const {
  if (moves <= most_listed_moves) return;
  throw Failure(Status::limit,
                fmt::format("the play for {} has {} moves, too many to list; use 'path --tally'",
                            amounts.spell(total), moves));
}

}  // namespace stones::app
