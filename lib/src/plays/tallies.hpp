#pragma once

#include <utility>
#include <vector>

#include "stones/errors.hpp"
#include "stones/play.hpp"

namespace stones::detail {

/// Collects each player's takes, falling, into a Play.
class Tallies {
 public:
  Tallies(std::size_t players, std::uint64_t max_bytes) : runs_(players), bytes_left_(max_bytes) {}

  void add(std::size_t player, Pile take, Count times) {
    std::vector<TakeRun>& runs = runs_[player];
    if (runs.empty() || runs.back().take != take) {
      constexpr std::uint64_t bytes_per_run =
          3 * sizeof(TakeRun);  // A vector that grows holds two copies.
      if (bytes_left_ < bytes_per_run) {
        throw LimitError(LimitError::Cause::memory, "the play has too many distinct takes to hold");
      }
      bytes_left_ -= bytes_per_run;
      runs.push_back({take, 0});
    }
    runs.back().times += times;
  }

  Play into_play(Pile pile, Count moves) && { return {pile, moves, std::move(runs_)}; }

  /// The same play, with each stone replaced by `factor` stones.
  static Play scaled(Play play, Pile factor) {
    play.pile_ *= factor;
    for (std::vector<TakeRun>& runs : play.tallies_) {
      for (TakeRun& run : runs) run.take *= factor;
    }
    return play;
  }

 private:
  std::vector<std::vector<TakeRun>> runs_;
  std::uint64_t bytes_left_;
};

}  // namespace stones::detail
