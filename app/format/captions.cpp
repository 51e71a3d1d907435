#include "format/captions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "text.hpp"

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

void replace_in(std::string& text, std::string_view part, std::string_view other) {
  for (std::size_t at = 0; (at = text.find(part, at)) != text.npos; at += other.size()) {
    text.replace(at, part.size(), other);
  }
}

/// Without the examples and the small print that a statement has.
std::string takes_briefly(const MoveSet& set) {
  std::vector<std::string> phrases = set.in_words();
  for (std::string& phrase : phrases) {
    const std::size_t end = phrase.find("...)");
    const std::size_t start = phrase.rfind(" (", end);
    if (end != std::string::npos && start != std::string::npos) {
      phrase.erase(start, end + 4 - start);
    }
    if (const std::size_t at = phrase.find(" for a whole "); at != phrase.npos) {
      phrase.erase(at, std::string_view(" for a whole k from 0").size());
    }
    for (const char* const print :
         {" with a whole exponent from 0", " with whole exponents from 0"}) {
      replace_in(phrase, print, "");
    }
    const std::string lone =
        fmt::format("a number of the form {}^1", phrase[std::min<std::size_t>(21, phrase.size())]);
    if (phrase == lone || phrase.starts_with(lone + ",")) replace_in(phrase, lone, "any number");
  }
  return phrases.empty() ? "nothing" : fmt::format("{}", fmt::join(phrases, ", "));
}

/// A set does not tell its signs, costs and decimals in words, so these come from what was typed.
std::string typed_takes(const std::string& set, bool are_values) {
  std::vector<std::string> terms;
  for (const std::string_view typed : detail::split_at_commas(set)) {
    std::string& term = terms.emplace_back(typed);
    if (term.starts_with('@')) {
      term.replace(0, 1, "the rows of ");
      continue;
    }
    if (const std::size_t colon = term.find(':'); colon != term.npos) {
      const std::size_t end = std::min(term.find('@'), term.size());
      const std::string supply = term.substr(colon + 1, end - colon - 1);
      term.replace(colon, end - colon, supply == "1" ? " (once)" : " (up to " + supply + " times)");
    }
    replace_in(term, "@", are_values ? " worth " : " costing ");
    replace_in(term, "..", " to ");
  }
  return fmt::format("{}", fmt::join(terms, ", "));
}

std::string supply_in_words(const std::string& supply) {
  return supply == "any" ? "each take as often as wanted"
         : supply == "1" ? "each take once"
                         : "each take up to " + supply + " times";
}

}  // namespace

Captions::Captions(const Arguments& arguments, const Rules& game, const Question& question)
    : answer(answer_in_words(game, question)) {
  std::vector<std::string> clauses;
  const std::optional<std::string> supply = arguments.text("--supply");
  if (arguments.has("--layout")) {
    const bool is_listed = !supply && game.game.moves(0).has_supplies();
    clauses.push_back(is_listed ? "each take up to its supply"
                                : supply_in_words(supply.value_or("any")));
  } else if (game.has_costs() || game.has_negatives() || game.has_zero() || game.has_labels ||
             game.amounts.places > 0) {
    std::vector<std::string> sets;
    const bool has_moves = arguments.has("--moves");
    for (const std::string& set : arguments.options.at(has_moves ? "--moves" : "--bases")) {
      sets.push_back(has_moves ? typed_takes(set, question.cost == Question::Cost::most)
                               : "the powers of " + set);
    }
    clauses.push_back(fmt::format("Takes: {}{}", fmt::join(sets, " against "),
                                  arguments.has("--change") ? ", with change" : ""));
    if (supply) clauses.push_back(supply_in_words(*supply));
  } else if (game.shows_names && game.game.players() == 1 && game.names.size() > 1) {
    clauses.push_back("Both take " + takes_briefly(game.set_of(0)));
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
    clauses.emplace_back(question.side == Side::at_least ? "the total may be larger"
                                                         : "the total may be smaller");
  }
  if (const auto only = arguments.text("--only")) clauses.insert(clauses.begin(), "Only " + *only);
  rules = fmt::format("{}", fmt::join(clauses, "; "));
}

}  // namespace stones::app
