// Picks the textbook table for a question other than the fewest moves of the pile itself.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "package/solution_methods.hpp"

namespace stones::app {
namespace {

using Plays = Question::Plays;

/// The question's lengths up to `longest`, as a condition in C++; empty if it allows them all.
std::string allowed_lengths(const Question& question, Count longest) {
  if (lengths_in_words(question).empty()) return "";
  std::vector<std::string> conditions;
  for (const auto [least, most] : question.lengths) {
    if (least > longest) continue;
    conditions.push_back(least == most ? fmt::format("moves == {}", least)
                                       : fmt::format("(moves >= {} && moves <= {})", least,
                                                     std::min(most, longest)));
  }
  return conditions.empty() ? "false" : fmt::format("{}", fmt::join(conditions, " || "));
}

/// No play that matters is longer.
Count longest_play(const Problem& problem, Pile last, const Limits& limits) {
  const Question& question = problem.jury.question;
  Count most = question.lengths.empty() ? last : 0;
  for (const Selection::Range range : question.lengths) most = std::max(most, range.most);
  if (most < last) return most;
  Solver solver(problem.rules.game, limits,
                {question.plays == Plays::shortest ? Plays::shortest : Plays::longest});
  Count longest = 0;
  solver.census(0, last, [&](const CensusRow& row) { longest = row.moves.value_or(longest); });
  return longest;
}

std::optional<Method> choose_by_quotas(const Problem& problem, const TakeLists& lists, Pile last,
                                       double weight, const Limits& limits) {
  const Question& question = problem.jury.question;
  const auto piles = static_cast<double>(last) + 1;
  const auto players = static_cast<double>(problem.rules.game.players());
  if (piles * lists.copies * weight > most_work) return std::nullopt;
  const Count longest = std::min(longest_play(problem, last, limits), last);
  double lengths = question.lengths.empty() ? static_cast<double>(longest) / 2 : 0;
  for (const auto [least, most] : question.lengths) {
    if (least <= longest) lengths += static_cast<double>(std::min(most, longest) - least + 1);
  }
  const double rows = static_cast<double>(longest) / players + 3;
  if (rows * piles * std::min(players, 2.0) * weight > most_cells) return std::nullopt;
  return if_quick(
      {"quotas",
       {{"longest", std::to_string(longest)}, {"allowed", allowed_lengths(question, longest)}}},
      weight * rows * piles * (lists.copies / players + 2) * (1 + lengths * (players - 1)));
}

}  // namespace

std::optional<Method> choose_general_method(const Problem& problem, const TakeLists& lists,
                                            Pile last, const Limits& limits) {
  const Question& question = problem.jury.question;
  const auto piles = static_cast<double>(last) + 1;
  const auto players = static_cast<double>(problem.rules.game.players());
  const double weight = problem.jury.wants_plays ? 8 : 2;  // Of a cell, against a bare int.
  const bool has_supplies = lists.stocks > 1;
  const bool is_greedy = question.plays == Plays::greedy;
  if ((players + 1) * piles * weight > most_cells ||
      (has_supplies && (question.ordered || is_greedy))) {
    return std::nullopt;
  }

  const bool has_lengths = !lengths_in_words(question).empty();
  std::optional<Method> method;
  if (!has_lengths && !has_supplies && (!counts(question) || question.ordered)) {
    method = if_quick({"first_move"}, weight * piles * (lists.takes / 2 + players));
  } else if (!has_lengths && players == 1) {
    method = if_quick({"bags"}, weight * piles * (lists.copies / 2 + 1));
  } else {
    method = choose_by_quotas(problem, lists, last, weight, limits);
  }
  if (!method) return std::nullopt;
  const auto flag = [](bool is_set) { return is_set ? "yes" : ""; };
  method->source = "general.cpp";
  method->fields.insert(
      {{"table_size", std::to_string(last)},
       {"better", question.plays == Plays::longest ? ">" : "<"},
       {"counts", flag(counts(question))},
       {"counts_best", flag(counts(question) && question.plays != Plays::of_lengths)},
       {"ordered", flag(question.ordered)},
       {"modulus", question.modulus ? std::to_string(*question.modulus) : ""},
       {"at_least", flag(question.side == Side::at_least)},
       {"at_most", flag(question.side == Side::at_most)}});
  return method;
}

}  // namespace stones::app
