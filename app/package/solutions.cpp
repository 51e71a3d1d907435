#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "package/problem.hpp"

namespace stones::app {
namespace {

// A judge allows 128 KiB of source, and this much work takes about half a second.
constexpr std::size_t most_list_bytes = 100'000;
constexpr double most_work = 4e8;
constexpr double most_cells = 3e7;

/// The takes as C++, and what a textbook solution's cost depends on.
struct TakeLists {
  std::string source;
  double takes = 0;
  double pieces = 0;  ///< With each supply split into powers of two.
  double stocks = 1;  ///< The ways in which the supplies may have been used.
};

struct Run {
  Pile low;
  Pile high;
  std::optional<Count> supply;
};

std::string spell_runs(const std::vector<Run>& falling) {
  const auto literal = [](Pile number) {
    return std::to_string(number) + (number >> 63 != 0 ? "ULL" : "");
  };
  std::string text;
  std::size_t line_start = 0;
  const auto put = [&](const std::string& item) {
    const bool is_full = text.size() - line_start + item.size() > 88;
    if (is_full) line_start = text.size();
    text.append(text.empty() ? "" : is_full ? ",\n     " : ", ").append(item);
  };
  for (auto run = falling.rbegin(); run != falling.rend(); ++run) {
    if (run->supply || run->high - run->low > 3) {
      put(fmt::format("{{{}, {}{}}}", literal(run->low), literal(run->high),
                      run->supply ? ", " + literal(*run->supply) : ""));
    } else {
      for (Pile more = 0; more <= run->high - run->low; ++more) put(literal(run->low + more));
    }
  }
  return text;
}

std::optional<TakeLists> list_takes(const Problem& problem) {
  const Game& game = problem.rules.game;
  const Pile max_pile = problem.plan.max_pile;
  TakeLists lists;
  for (std::size_t player = 0; player < game.players(); ++player) {
    const MoveSet& set = game.moves(player);
    std::vector<Run> runs;
    for (auto take = set.largest_up_to(max_pile); take; take = set.largest_up_to(*take - 1)) {
      std::optional<Count> supply = set.supply(*take);
      if (supply >= max_pile / *take) supply.reset();
      if (runs.empty() || runs.back().low - 1 != *take || runs.back().supply != supply) {
        runs.push_back({*take, *take, supply});
      }
      runs.back().low = *take;
      lists.stocks *= static_cast<double>(supply.value_or(0)) + 1;
      lists.pieces += static_cast<double>(std::bit_width(supply.value_or(max_pile / *take)));
      if (++lists.takes > 2e6 || runs.size() > most_list_bytes / 3) return std::nullopt;
    }
    lists.source += fmt::format("{}    // {}\n    {{{}}},", player == 0 ? "" : "\n",
                                as_cpp_string(problem.rules.names[player]), spell_runs(runs));
  }
  return lists.source.size() <= most_list_bytes ? std::optional(lists) : std::nullopt;
}

/// A part of the template, and the fields that only it needs.
struct Method {
  std::string name;
  Fields fields{};
};

/// The simplest that solves it in time, if any.
std::optional<Method> choose_method(const Problem& problem, const TakeLists& lists,
                                    Solver& solver) {
  const auto piles = static_cast<double>(problem.plan.max_pile);
  const auto players = static_cast<double>(problem.rules.game.players());
  if (piles * players > most_cells) return std::nullopt;
  const auto if_quick = [](Method method, double work) {
    return work <= most_work ? std::optional(std::move(method)) : std::nullopt;
  };
  if (lists.stocks == 1) return if_quick({"table"}, piles * lists.takes / 2);
  if (players == 1) return if_quick({"knapsack"}, piles * lists.pieces / 2);
  const double positions = (piles + 1) * lists.stocks;
  if (positions * players <= most_cells && 4 * positions * lists.takes <= most_work) {
    return Method{"stocks"};
  }
  if (piles > 1e6) return std::nullopt;
  Count longest = 0;
  solver.census(1, std::max<Pile>(problem.plan.max_pile, 1),
                [&](const CensusRow& row) { longest = row.moves.value_or(longest); });
  const auto moves = static_cast<double>(longest);
  return if_quick({"lengths", {{"longest", std::to_string(longest)}}},
                  moves * moves * lists.pieces * (piles / 64 + 8) / players + 2 * moves * piles);
}

}  // namespace

void add_solutions(Files& files, const Problem& problem, Solver& solver, bool with_greedy,
                   const Note& note) {
  const std::optional<TakeLists> lists = list_takes(problem);
  const std::optional<Method> method =
      lists ? choose_method(problem, *lists, solver) : std::nullopt;
  if (!method) {
    note(
        "these bounds are beyond a textbook table, so there is no accepted solution; add your own "
        "to submissions/accepted");
  }
  if (!lists) {
    if (with_greedy) note("the takes are too many to list, so there is no greedy solution");
    return;
  }
  const auto source_of = [&](Method part) {
    Fields fields = bounds_of(problem);
    fields.merge(part.fields);
    fields.insert({{part.name, "yes"},
                   {"players", std::to_string(problem.rules.game.players())},
                   {"takes", lists->source},
                   {"impossible", as_cpp_string(problem.impossible)}});
    return fill_template("solution.cpp", fields);
  };
  if (method) files["submissions/accepted/" + method->name + ".cpp"] = source_of(*method);
  if (with_greedy) files["submissions/wrong_answer/greedy.cpp"] = source_of({"greedy"});
}

}  // namespace stones::app
