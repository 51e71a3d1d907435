#include "format/captions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace stones::app {
namespace {

std::string answer_in_words(const Rules& rules, const Question& question) {
  if (rules.duel == Question::Duel::nim_value) return "nim value";
  if (rules.duel != Question::Duel::none) return "winner";
  const bool is_most = rules.has_costs() ? question.cost == Question::Cost::most
                                         : question.plays == Question::Plays::longest;
  if (counts(question)) {
    const bool counts_all = rules.has_costs() ? question.counts == Question::Counts::all
                                              : question.plays == Question::Plays::of_lengths;
    const char* const best = rules.has_costs() ? (is_most ? "dearest " : "cheapest ")
                             : is_most         ? "longest "
                                               : "shortest ";
    return fmt::format("{}{}plays{}", counts_all ? "" : best, question.ordered ? "ordered " : "",
                       question.modulus ? fmt::format(" modulo {}", *question.modulus) : "");
  }
  if (rules.has_costs()) return is_most ? "greatest cost" : "least cost";
  return is_most                                     ? "most moves"
         : question.plays == Question::Plays::greedy ? "greedy's moves"
                                                     : "fewest moves";
}

/// Without the examples that a statement has.
std::string takes_briefly(const MoveSet& set) {
  std::vector<std::string> phrases = set.in_words();
  for (std::string& phrase : phrases) {
    const std::size_t end = phrase.find("...)");
    const std::size_t start = phrase.rfind(" (", end);
    if (end != std::string::npos && start != std::string::npos) {
      phrase.erase(start, end + 4 - start);
    }
  }
  return phrases.empty() ? "nothing" : fmt::format("{}", fmt::join(phrases, ", "));
}

}  // namespace

Captions::Captions(const Arguments& arguments, const Rules& game, const Question& question)
    : answer(answer_in_words(game, question)) {
  std::vector<std::string> clauses;
  if (arguments.has("--layout")) {
    const std::string supply = arguments.text("--supply").value_or("any");
    if (supply != "any") {
      clauses.push_back(supply == "1" ? "each take once" : "each take up to " + supply + " times");
    } else if (!game.game.moves(0).has_supplies()) {
      clauses.emplace_back("each take as often as wanted");
    } else {
      clauses.emplace_back("each take up to its supply");
    }
  } else if (game.has_costs() || game.has_negatives() || game.has_zero()) {
    const std::string set =
        arguments.text("--moves").value_or(arguments.text("--bases").value_or("") + "^k");
    clauses.push_back("Takes: " + set + (arguments.has("--change") ? ", with change" : ""));
    if (const auto supply = arguments.text("--supply")) clauses.push_back("supply " + *supply);
  } else if (game.amounts.places > 0) {
    clauses.push_back(fmt::format(
        "Takes: {}",
        fmt::join(arguments.options.at(arguments.has("--moves") ? "--moves" : "--bases"),
                  " against ")));
  } else {
    for (std::size_t player = 0; player < game.names.size(); ++player) {
      clauses.push_back((game.shows_names ? game.names[player] + " takes " : "Takes: ") +
                        takes_briefly(game.set_of(player)));
    }
  }
  if (game.answers_are_names()) {
    clauses.emplace_back(game.duel == Question::Duel::last_wins ? "the last move wins"
                                                                : "the last move loses");
  }
  if (const auto most = arguments.text("--max-take")) clauses.push_back("no take above " + *most);
  if (const std::string lengths = lengths_in_words(question); !lengths.empty()) {
    clauses.push_back(lengths);
  }
  if (question.side != Side::exactly) {
    clauses.emplace_back(question.side == Side::at_least ? "the pile or more" : "the pile or less");
  }
  if (const auto only = arguments.text("--only")) clauses.insert(clauses.begin(), "Only " + *only);
  rules = fmt::format("{}", fmt::join(clauses, "; "));
}

}  // namespace stones::app
