// How a statement puts its question.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "format/format.hpp"
#include "package/problem.hpp"

namespace stones::app {
namespace {

using Plays = Question::Plays;

/// The sentences that say which plays are meant.
std::vector<std::string> conditions_of(const Jury& jury) {
  const Question& question = jury.question;
  std::vector<std::string> sentences;
  if (question.plays == Plays::greedy) {
    sentences.emplace_back("Each move must take the most that its player may take.");
  }
  if (const std::string lengths = lengths_in_words(question); !lengths.empty()) {
    sentences.push_back("Only plays of " + lengths + " are allowed.");
  }
  if (question.side != Side::exactly) {
    sentences.push_back(
        fmt::format("If no play empties the pile, the nearest {} pile that some play does empty "
                    "stands in for it.",
                    question.side == Side::at_least ? "larger" : "smaller"));
    if (jury.exact_solver.answer(0)) {
      sentences.emplace_back("A play of no moves empties a pile of 0.");
    }
  }
  if (!counts(question)) return sentences;
  if (question.plays != Plays::of_lengths) {
    sentences.push_back(
        fmt::format("Of the plays that empty a pile, only those with the {} moves are counted.",
                    question.plays == Plays::longest ? "most" : "fewest"));
  }
  sentences.emplace_back(
      question.ordered
          ? "Two plays are different if any move is, so the order of the takes matters."
          : "Plays that differ only in the order of one player's takes are the same play.");
  return sentences;
}

}  // namespace

Fields question_fields(const Jury& jury, const Typesetter& style) {
  const Question& question = jury.question;
  const Plays plays = question.plays;
  const std::string moves = plays == Plays::longest  ? "the most moves"
                            : plays == Plays::greedy ? "the number of moves"
                                                     : "the fewest moves";
  const bool asks_for_moves = !counts(question) && !jury.wording.possible;
  std::vector<std::string> sentences = conditions_of(jury);
  sentences.push_back(counts(question) ? "How many plays leave exactly 0 stones?"
                      : asks_for_moves ? "What is " + moves + " that leave exactly 0 stones?"
                                       : "Can the moves leave exactly 0 stones?");
  const std::string modulo = question.modulus ? fmt::format(" modulo {}", *question.modulus) : "";
  const char* const aim = plays == Plays::shortest  ? " in as few moves as possible"
                          : plays == Plays::longest ? " in as many moves as possible"
                                                    : "";
  return {{"aim", asks_for_moves ? aim : ""},
          {"question", style.prose(fmt::format("{}", fmt::join(sentences, " ")))},
          {"wanted", style.prose(counts(question) ? "the number of plays" + modulo : moves)},
          {"possible", style.text(jury.wording.possible.value_or(""))},
          {"impossible", style.text(jury.wording.impossible)},
          {"with_plays", jury.wants_plays ? "yes" : ""}};
}

}  // namespace stones::app
