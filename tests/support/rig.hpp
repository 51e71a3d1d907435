#pragma once

#include <algorithm>

#include "plays/play_walk.hpp"
#include "solver/many_piles.hpp"

namespace stones::test {

/// What an engine needs to run without a solver.
struct Rig {
  Limits limits;
  detail::MemoryBudget budget{limits.max_memory};
  detail::CacheAllowance caches{&budget, 16 << 20};
  detail::Job job{limits};
  detail::Meter meter{job};
};

/// A game that only the named engines may answer.
struct Forced : Rig {
  Forced(Game rules, const std::vector<std::string_view>& names)
      : game(std::move(rules)), list(entries(names)), chooser(game, limits, budget, list) {}

  static std::vector<detail::EngineEntry> entries(const std::vector<std::string_view>& names) {
    std::vector<detail::EngineEntry> chosen;
    for (const detail::EngineEntry& entry : detail::all_engines()) {
      if (std::count(names.begin(), names.end(), entry.name) > 0) chosen.push_back(entry);
    }
    if (chosen.size() != names.size()) throw std::logic_error("there is no such engine");
    return chosen;
  }

  Answer fewest(Pile pile, std::size_t mover = 0) {
    return chooser.fewest(chooser.shop().ask(pile, mover), meter);
  }

  [[nodiscard]] bool has_search() { return list[0].make(chooser.shop()) != nullptr; }

  /// The takes of each best play, up to `most` of them.
  std::vector<std::vector<Pile>> best_plays(Pile pile, std::size_t most = 1'000'000) {
    std::vector<std::vector<Pile>> plays;
    const Answer moves = fewest(pile);
    if (!moves) return plays;
    detail::PlayWalk walk(chooser.shop(), {pile, 0}, *moves, meter,
                          [&](const auto& question) { return chooser.fewest(question, meter); });
    while (plays.size() < most && walk.next()) {
      plays.emplace_back();
      walk.play().for_each_move([&](const Move& move) { plays.back().push_back(move.take); });
    }
    return plays;
  }

  Game game;
  std::vector<detail::EngineEntry> list;
  detail::Chooser chooser;
};

}  // namespace stones::test
