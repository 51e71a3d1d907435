#pragma once

#include <cassert>
#include <map>
#include <utility>
#include <vector>

#include "runtime/overflow.hpp"
#include "stones/play.hpp"

namespace stones::detail {

/// Collects each player's takes, falling, into a Play.
class Tallies {
 public:
  Tallies(std::size_t players, std::uint64_t max_bytes) : play_(players), bytes_left_(max_bytes) {}

  void add(std::size_t player, Pile take, Count times) {
    // A vector that grows holds two copies.
    constexpr std::uint64_t bytes_per_run = 3 * sizeof(TakeRun);
    std::vector<TakeRun>& runs = play_.tallies_[player];
    assert(runs.empty() || take <= runs.back().take);
    if (runs.empty() || runs.back().take != take) {
      if (bytes_left_ < bytes_per_run) {
        throw LimitError(LimitError::Cause::memory, "the play has too many distinct takes to hold");
      }
      bytes_left_ -= bytes_per_run;
      runs.push_back({take, 0});
    }
    runs.back().times += times;
    play_.moves_ += times;
  }

  /// For a lone player, instead of the above. Each part is a run of its own.
  void add(const Part& part, Count times) {
    play_.parts_.push_back(part);
    play_.tallies_[0].push_back({static_cast<Pile>(size_of(part.take)), times});
    play_.moves_ = checked(Wide{play_.moves_} + times);
    if (part.cost) play_.cost_ = checked(Wide{*part.cost} * times + play_.cost_.value_or(0));
  }

  Play into_play(Amount total) && {
    play_.total_ = total;
    return std::move(play_);
  }

  static Play of_duel(Pile pile, std::vector<Pile> turns, std::size_t winner) {
    Tallies tallies(2, max_u64);
    for (std::size_t player = 0; player < 2; ++player) {
      std::map<Pile, Count, std::greater<>> times;
      for (std::size_t at = player; at < turns.size(); at += 2) ++times[turns[at]];
      for (const auto& [take, count] : times) tallies.add(player, take, count);
    }
    tallies.play_.turns_ = std::move(turns);
    tallies.play_.winner_ = winner;
    return std::move(tallies).into_play(pile);
  }

  /// The same play, with each stone replaced by `unit` stones. If `cost_per_move` is set, the play
  /// gets a cost unless it has one.
  static Play scaled(Play play, Pile unit, std::optional<Count> cost_per_move) {
    play.total_ *= unit;
    for (Part& part : play.parts_) part.take *= unit;
    for (std::vector<TakeRun>& runs : play.tallies_) {
      for (TakeRun& run : runs) run.take = checked(Wide{run.take} * unit);
    }
    if (cost_per_move && !play.cost_) play.cost_ = checked(Wide{play.moves_} * *cost_per_move);
    return play;
  }

 private:
  Play play_;
  std::uint64_t bytes_left_;
};

}  // namespace stones::detail
