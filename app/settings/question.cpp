#include "settings/question.hpp"

#include <fmt/format.h>

#include "text.hpp"

namespace stones::app {
namespace {

Question::Cost read_cost(const Arguments& arguments, const Rules& rules) {
  const std::optional<std::string> word = arguments.text("--cost");
  if (word && *word != "least" && *word != "most") {
    throw InputError("--cost: " + detail::quote(*word) +
                     " is neither least nor most; a take's cost is written as in 6@3");
  }
  if (word && !rules.has_costs()) {
    throw InputError("--cost needs costs; write them as in --moves 6@3,9@4, or give --cost-column");
  }
  return word == "most" ? Question::Cost::most : Question::Cost::least;
}

/// A count or a list of all plays depends on whether equal amounts are one part.
void require_meaning_of_repeats(const Arguments& arguments, const Rules& rules) {
  bool has_repeats = false;
  for (std::size_t player = 0; player < rules.game.players(); ++player) {
    has_repeats |= rules.game.moves(player).has_repeats();
  }
  if (!has_repeats) return;
  if (!arguments.has("--repeats")) {
    throw InputError(
        "an amount is listed twice, which is ambiguous here: for two things, give --repeats apart; "
        "for more of one, --repeats merged");
  }
  if (arguments.text("--repeats") == "apart" && rules.game.players() > 1) {
    throw InputError("--repeats apart is for one player; give one --moves");
  }
}

/// A take above 2^64-1 is of use only if it is given back, or if the total may pass the pile. Even
/// then an unlimited take of any length stays nearer, unless costs decide.
void require_no_use_of_huge_takes(const Arguments& arguments, const Rules& rules,
                                  const Question& question) {
  if (!rules.lacks_huge_takes || arguments.has("--max-take")) return;
  const bool has_nearer_total = rules.game.players() == 1 && !rules.has_costs() &&
                                rules.game.moves(0).largest_up_to(~Pile{0}) &&
                                !rules.game.moves(0).has_supplies() &&
                                question.plays == Question::Plays::shortest;
  if (rules.has_negatives() || (question.side == Side::at_least && !has_nearer_total)) {
    throw InputError("a file has takes above 2^64-1, which may decide this; give --max-take");
  }
}

}  // namespace

Question read_question(const Arguments& arguments, const Rules& rules) {
  const std::string length =
      arguments.text("--length").value_or(arguments.has("--ways") ? "any" : "fewest");
  Question question = reading_option("--length", [&] {
    return arguments.has("--ways") ? Question::ways(length) : Question::of_length(length);
  });
  if (arguments.has("--count") && !counts(question)) question.counts = Question::Counts::best;
  if (arguments.has("--greedy")) question.plays = Question::Plays::greedy;
  question.ordered = arguments.has("--ordered");
  question.modulus = arguments.number("--mod", 1);
  if (!counts(question) && (question.ordered || question.modulus)) {
    throw InputError(std::string(question.ordered ? "--ordered" : "--mod") +
                     " needs --count or --ways");
  }
  question.duel = rules.duel;
  question.cost = read_cost(arguments, rules);
  if (arguments.has("--at-least")) question.side = Side::at_least;
  if (arguments.has("--at-most")) question.side = Side::at_most;
  if (counts(question) || arguments.has("--all")) require_meaning_of_repeats(arguments, rules);
  require_no_use_of_huge_takes(arguments, rules, question);
  for (const char* const option : {"--greedy", "--why"}) {
    if (arguments.has(option)) rules.require_plain(option);
  }
  return question;
}

std::string lengths_in_words(const Question& question) {
  std::string words;
  for (const auto [least, most] : question.lengths) {
    if (least == 0 && most == ~Count{0}) return "";
    words += words.empty() ? "" : " or ";
    words += least == most       ? fmt::format("exactly {}", least)
             : most == ~Count{0} ? fmt::format("at least {}", least)
                                 : fmt::format("{} to {}", least, most);
  }
  return words.empty() ? "" : words + (words.ends_with(" 1") ? " move" : " moves");
}

std::optional<Only> read_only(const Arguments& arguments, const Rules& rules,
                              const Question& question) {
  const std::optional<std::string> text = arguments.text("--only");
  if (!text) return std::nullopt;
  return reading_option("--only", [&] {
    if (rules.answers_are_names()) {
      Only winners;
      for (const std::string_view name : detail::split_at_commas(*text)) {
        const Count player = find_player(rules.names, name);
        winners.selection.moves.push_back({player, player});
      }
      return winners;
    }
    const Selection selection =
        Selection::parse(*text, counts(question) ? 0 : rules.answers.places);
    if (counts(question) && selection.impossible) {
      throw InputError("with a count it selects by that count, and a pile without a play counts 0");
    }
    const std::vector<std::string_view> items = detail::split_list(*text);
    return Only{selection, std::any_of(items.begin(), items.end(),
                                       [](std::string_view item) { return item.ends_with(".."); })};
  });
}

bool Only::holds(const Row& row) const {
  if (row.count.empty()) return selection.holds(row.answer);
  const std::optional<Count> small = detail::plain_value(row.count);
  return small ? selection.holds(small) : is_open;
}

}  // namespace stones::app
