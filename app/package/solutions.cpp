#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "package/solution_methods.hpp"

namespace stones::app {
namespace {

struct EqualTakes {
  Pile low;
  Pile high;
  std::optional<Count> supply;
};

std::string spell_runs(const std::vector<EqualTakes>& falling) {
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

std::optional<TakeLists> list_takes(const Problem& problem, Pile max_pile) {
  const Game& game = problem.rules.game;
  TakeLists lists;
  for (std::size_t player = 0; player < game.players(); ++player) {
    const MoveSet& set = game.moves(player);
    std::vector<EqualTakes> runs;
    Pile& largest_endless = lists.largest_endless.emplace_back(0);
    for (auto take = set.largest_up_to(max_pile); take; take = set.largest_up_to(*take - 1)) {
      std::optional<Count> supply = set.supply(*take);
      if (supply >= max_pile / *take) supply.reset();
      if (runs.empty() || runs.back().low - 1 != *take || runs.back().supply != supply) {
        runs.push_back({*take, *take, supply});
      }
      runs.back().low = *take;
      if (!supply) largest_endless = std::max(largest_endless, *take);
      lists.stocked += static_cast<double>(supply.value_or(0)) * static_cast<double>(*take);
      lists.copies += static_cast<double>(supply.value_or(1));
      lists.stocks *= static_cast<double>(supply.value_or(0)) + 1;
      lists.pieces += static_cast<double>(std::bit_width(supply.value_or(max_pile / *take)));
      if (++lists.takes > 2e6 || runs.size() > most_list_bytes / 3) return std::nullopt;
    }
    lists.source += fmt::format("{}    // {}\n    {{{}}},", player == 0 ? "" : "\n",
                                as_cpp_string(problem.rules.names[player]), spell_runs(runs));
  }
  return lists.source.size() <= most_list_bytes ? std::optional(lists) : std::nullopt;
}

/// A table of the piles up to `piles`.
std::optional<Method> choose_table(double piles, const TakeLists& lists) {
  const auto players = static_cast<double>(lists.largest_endless.size());
  if (piles * players > most_cells) return std::nullopt;
  if (lists.stocks == 1) return if_quick({"table"}, piles * lists.takes / 2);
  if (players == 1) return if_quick({"knapsack"}, piles * lists.pieces / 2);
  const double positions = (piles + 1) * lists.stocks;
  if (positions * players > most_cells) return std::nullopt;
  return if_quick({"stocks"}, 4 * positions * lists.takes);
}

/// Let R be the total of a round of largest endless takes. Among any R smaller rounds, some add up
/// to a multiple of R, and largest rounds make that in fewer moves. So a best play has under R
/// smaller rounds, besides an unfinished one and the takes that have a supply. A pile above what
/// all those can hold needs exactly one round more than the pile that is R smaller.
std::optional<Method> choose_period(Pile max_pile, const TakeLists& lists) {
  const std::vector<Pile>& largest = lists.largest_endless;
  if (largest.size() > 1 &&
      (lists.stocks > 1 || std::count(largest.begin(), largest.end(), 0) > 0)) {
    return std::nullopt;
  }
  double round = 0;
  for (const Pile take : largest) round += static_cast<double>(take);
  // The solution has no room for an answer of 2^64-1.
  if (max_pile == ~Pile{0} && round == static_cast<double>(largest.size())) return std::nullopt;
  const double piles = lists.stocked + round * round + round;
  std::optional<Method> method = choose_table(piles, lists);
  if (!method) return std::nullopt;
  method->fields = {{"period", fmt::format("{:.0f}", round)},
                    {"max_n", fmt::format("{:.0f}", piles)}};
  return method;
}

/// The simplest that solves it in time, if any.
std::optional<Method> choose_method(const Problem& problem, const TakeLists& lists, Pile last,
                                    const Limits& limits) {
  const Jury& jury = problem.jury;
  const bool is_bare = !jury.wants_plays && jury.question.side == Side::exactly;
  if (is_bare && jury.question.plays == Question::Plays::greedy) {
    return if_quick({"greedy"}, lists.takes * static_cast<double>(problem.piles_in_a_test));
  }
  if (!is_bare || !problem.asks_for_fewest()) {
    return choose_general_method(problem, lists, last, limits);
  }
  const auto piles = static_cast<double>(problem.plan.max_pile);
  const auto players = static_cast<double>(problem.rules.game.players());
  if (auto table = choose_table(piles, lists)) return table;
  if (auto period = choose_period(problem.plan.max_pile, lists)) return period;
  if (lists.stocks == 1 || players == 1) return std::nullopt;
  if (piles > 1e6) return std::nullopt;
  Count longest = 0;
  jury.exact_solver.census(1, std::max<Pile>(problem.plan.max_pile, 1),
                           [&](const CensusRow& row) { longest = row.moves.value_or(longest); });
  const auto moves = static_cast<double>(longest);
  return if_quick({"lengths", {{"longest", std::to_string(longest)}}},
                  moves * moves * lists.pieces * (piles / 64 + 8) / players + 2 * moves * piles);
}

/// In seconds. Kattis allows five times what the accepted solution takes, rounded up.
int time_limit(const Problem& problem, const std::optional<Method>& method, Count output_bytes) {
  constexpr int without_a_solution = 3;
  constexpr double steps_a_second = 2.7e8;
  constexpr double steps_to_read_and_write_a_pile = 100;
  constexpr double steps_to_write_a_byte = 16;  // A printf for each take of one digit.
  const double writing = steps_to_write_a_byte * static_cast<double>(output_bytes);
  if (!method) {
    return without_a_solution + static_cast<int>(std::round(5 * writing / steps_a_second));
  }
  const double work = method->work + writing +
                      steps_to_read_and_write_a_pile * static_cast<double>(problem.piles_in_a_test);
  return static_cast<int>(std::ceil(5 * work / steps_a_second));
}

}  // namespace

void add_solutions(PackageFolder& folder, const Problem& problem, Findings findings,
                   const Limits& limits, const Note& note) {
  const Jury& jury = problem.jury;
  Pile last = problem.plan.max_pile;
  if (jury.question.side == Side::at_least) {
    last = jury.solver.find(Landmark::first_possible, last).pile.value_or(last);
  }
  const std::optional<TakeLists> lists = list_takes(problem, last);
  if (jury.wants_plays && !lists) {
    throw InputError(
        "--path needs a validator that lists the takes, and they are too many; lower --max-n, or "
        "give --max-take");
  }
  const std::optional<Method> method =
      lists && !findings.pass_64_bits ? choose_method(problem, *lists, last, limits) : std::nullopt;
  folder.add_folder("submissions");
  folder.add_file(".timelimit",
                  fmt::format("{}\n", time_limit(problem, method, findings.longest_output)));
  if (findings.pass_64_bits) {
    note(
        "some counts are above 2^64-1, so there is no accepted solution; contests ask for a "
        "remainder, as with --mod 1e9+7");
  } else if (!method) {
    note(
        "these rules and bounds are beyond a textbook table, so there is no accepted solution; add "
        "your own to submissions/accepted");
  }
  if (!lists) {
    if (findings.defeat_greedy) {
      note("the takes are too many to list, so there is no greedy solution");
    }
    return;
  }
  const auto source_of = [&](Method part) {
    Fields fields = std::move(part.fields);
    fields.merge(bounds_of(problem));
    fields.insert(
        {{part.name, "yes"},
         {"take_lists",
          fill_template("takes.cpp", {{"players", std::to_string(problem.rules.game.players())},
                                      {"takes", lists->source}})},
         {"is_greedy", jury.question.plays == Question::Plays::greedy ? "yes" : ""},
         {"with_plays", jury.wants_plays ? "yes" : ""},
         {"possible", jury.wording.possible ? as_cpp_string(*jury.wording.possible) : ""},
         {"impossible", as_cpp_string(jury.wording.impossible)}});
    return fill_template(part.source, fields);
  };
  if (method) folder.add_file("submissions/accepted/" + method->name + ".cpp", source_of(*method));
  if (findings.defeat_greedy) {
    folder.add_file("submissions/wrong_answer/greedy.cpp", source_of({"greedy"}));
  }
  if (jury.wants_plays) {
    folder.add_file("output_validators/check_plays.cpp",
                    source_of({.name = "validator", .source = "check_plays.cpp"}));
  }
}

}  // namespace stones::app
