#pragma once

#include <algorithm>

#include "choice/pile_answer.hpp"
#include "choice/range_chooser.hpp"
#include "plays/play_walk.hpp"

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
  Forced(Game rules, const std::vector<std::string_view>& names, Question question = {},
         Limits chosen = {})
      : Rig{std::move(chosen)},
        game(std::move(rules)),
        list(entries(names)),
        chooser(game, std::move(question), limits, budget, list) {}

  static std::vector<detail::EngineEntry> entries(const std::vector<std::string_view>& names) {
    std::vector<detail::EngineEntry> chosen;
    for (const detail::EngineEntry& entry : detail::all_engines()) {
      if (std::count(names.begin(), names.end(), entry.name) > 0) chosen.push_back(entry);
    }
    if (chosen.size() != names.size()) throw std::logic_error("there is no such engine");
    return chosen;
  }

  /// Throws LimitError if the engines refuse.
  Answer fewest(Pile pile, std::size_t mover = 0) {
    return detail::answer_pile(chooser, {pile, mover}, meter);
  }

  [[nodiscard]] bool has_engine() { return list[0].make(chooser.context()) != nullptr; }

  /// The takes of each best play, up to `most` of them.
  std::vector<std::vector<Pile>> best_plays(Pile pile, std::size_t most = 1'000'000) {
    std::vector<std::vector<Pile>> plays;
    const Answer moves = fewest(pile);
    if (!moves) return plays;
    detail::PlayWalk walk(chooser, {pile, 0}, *moves, meter);
    while (plays.size() < most && walk.next()) {
      plays.emplace_back();
      walk.play().for_each_move([&](const Move& move) { plays.back().push_back(move.take); });
    }
    return plays;
  }

  /// Calls visit(pile, answer) for each pile that is reported, and rows(row) for those of a census.
  template <class Visit>
  void report(const detail::Stretch& range, const Visit& visit,
              const std::function<void(const CensusRow&)>& rows = {}) {
    detail::RangeChooser(chooser).answer_range(range, meter, [&](const detail::Report& report) {
      if (const auto* block = std::get_if<Block>(&report.contents)) block->for_each(visit);
      if (const auto* matches = std::get_if<std::span<const Match>>(&report.contents)) {
        for (const Match& match : *matches) visit(match.pile, match.moves);
      }
      if (const auto* census = std::get_if<std::span<const CensusRow>>(&report.contents)) {
        std::for_each(census->begin(), census->end(), rows);
      }
      return true;
    });
  }

  Game game;
  std::vector<detail::EngineEntry> list;
  detail::Chooser chooser;
};

}  // namespace stones::test
