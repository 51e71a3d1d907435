#include "settings/question.hpp"

#include <fmt/format.h>

#include "stones/number.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

Selection parse_selection(std::string_view list, const Amounts& unit = {}) {
  const auto parse = [&](std::string_view text) {
    return unit.places > 0 ? unit.parse(text) : parse_number(text);
  };
  Selection selection;
  for (const std::string_view item : detail::split_list(list)) {
    selection.impossible |= item == "-1";
    if (item == "-1") continue;
    const std::size_t dots = item.find("..");
    const Count least = parse(item.substr(0, dots));
    const Count most = dots == std::string_view::npos ? least
                       : dots + 2 == item.size()      ? ~Count{0}
                                                      : parse(item.substr(dots + 2));
    if (most < least) throw InputError(detail::quote(item) + " runs backwards");
    selection.moves.push_back({least, most});
  }
  return selection;
}

Question parse_length(const std::string& text) {
  const std::string word = detail::ascii_lower(detail::trim(text));
  if (word == "fewest") return {};
  if (word == "most") return {Question::Plays::longest};
  if (!word.empty() && detail::is_letter(word[0]) && word != "any") {
    throw InputError(detail::quote(text) +
                     " is no length; write fewest, most, any, or a list such as 4 or 2..5");
  }
  const Selection lengths = parse_selection(word == "any" ? "0.." : word);
  if (lengths.impossible) {
    throw InputError("-1 is no length; to keep the piles without a play, use --only -1");
  }
  return {Question::Plays::of_lengths, lengths.moves};
}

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
  if (!rules.has_repeats) return;
  if (!arguments.has("--repeats")) {
    throw InputError(
        "an amount is listed twice, which is ambiguous here: for two things, give --repeats apart; "
        "for more of one, --repeats merged");
  }
  if (arguments.text("--repeats") == "apart" && !rules.parts) {
    throw InputError("--repeats apart is for one player; give one --moves");
  }
}

/// A take above 2^64-1 is of use only if it is given back, or if the total may pass the pile. Even
/// then an unlimited take of any length stays nearer, unless costs decide.
void require_no_use_of_huge_takes(const Arguments& arguments, const Rules& rules,
                                  const Asked& asked) {
  if (!rules.lacks_huge_takes || arguments.has("--max-take")) return;
  const bool has_nearer_total = rules.game.players() == 1 && !rules.has_costs() &&
                                rules.game.moves(0).largest_up_to(~Pile{0}) &&
                                !rules.game.moves(0).has_supplies() &&
                                asked.question.plays == Question::Plays::shortest;
  if (rules.has_negatives() || (asked.side == Side::at_least && !has_nearer_total)) {
    throw InputError("a file has takes above 2^64-1, which may decide this; give --max-take");
  }
}

}  // namespace

Asked read_question(const Arguments& arguments, const Rules& rules) {
  const std::string length =
      arguments.text("--length").value_or(arguments.has("--ways") ? "any" : "fewest");
  Asked asked{reading_option("--length", [&] { return parse_length(length); }),
              arguments.has("--count") || arguments.has("--ways")};
  if (arguments.has("--greedy")) asked.question.plays = Question::Plays::greedy;
  asked.question.ordered = arguments.has("--ordered");
  asked.question.modulus = arguments.number("--mod", 1);
  if (!asked.counts && (asked.question.ordered || asked.question.modulus)) {
    throw InputError(std::string(asked.question.ordered ? "--ordered" : "--mod") +
                     " needs --count or --ways");
  }
  asked.question.cost = read_cost(arguments, rules);
  asked.question.counts_every_cost = arguments.has("--ways");
  if (arguments.has("--at-least")) asked.side = Side::at_least;
  if (arguments.has("--at-most")) asked.side = Side::at_most;
  if (asked.counts || arguments.has("--all")) require_meaning_of_repeats(arguments, rules);
  require_no_use_of_huge_takes(arguments, rules, asked);
  for (const char* const option : {"--greedy", "--why"}) {
    if (arguments.has(option)) rules.require_plain(option);
  }
  return asked;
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

std::optional<Only> read_only(const Arguments& arguments, const Rules& rules, const Asked& asked) {
  const std::optional<std::string> text = arguments.text("--only");
  if (!text) return std::nullopt;
  return reading_option("--only", [&] {
    const Selection selection = parse_selection(*text, asked.counts ? Amounts{} : rules.answers);
    if (asked.counts && selection.impossible) {
      throw InputError("with a count it selects by that count, and a pile without a play counts 0");
    }
    const std::vector<std::string_view> items = detail::split_list(*text);
    return Only{selection, std::any_of(items.begin(), items.end(),
                                       [](std::string_view item) { return item.ends_with(".."); })};
  });
}

bool Only::holds(std::string_view count) const {
  const std::optional<Count> small = detail::plain_value(count);
  return small ? selection.holds(small) : is_open;
}

}  // namespace stones::app
