#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "contest/generator.hpp"
#include "input/source.hpp"
#include "output/console.hpp"
#include "package/folder.hpp"
#include "package/templates.hpp"
#include "package/typesetting.hpp"
#include "settings/rules.hpp"

// A problem in the legacy version of the ICPC (Kattis) package format.
namespace stones::app {

/// What judges let a solution write.
inline constexpr Count most_answer_bytes = 8 << 20;

struct Problem {
  Problem(const Rules& game, Jury answers, const TestPlan& bounds);

  [[nodiscard]] std::string input_of(const std::vector<Pile>& piles) const;

  /// Whether it asks for the fewest moves of the pile itself, or just for whether there are any.
  [[nodiscard]] bool asks_for_fewest() const {
    return jury.question.plays == Question::Plays::shortest && rules.duel == Question::Duel::none &&
           !counts(jury.question) && jury.question.side == Side::exactly && !rules.has_costs() &&
           !rules.has_negatives();
  }

  const Rules& rules;
  Jury jury;
  TestPlan plan;  ///< Its kind is not used.

  Count longest_line = 0;  ///< Of an answer, about.

  /// The most piles in a test. One whose answers turn out too long has fewer.
  Count piles_in_a_test = 1;

  std::string title{};
  std::optional<Pile> max_take{};
};

struct Test {
  std::string name;  ///< Such as "secret/003-edge".
  std::vector<Pile> piles;

  /// No right output is longer. Only a test of one pile may be above `most_answer_bytes`.
  Count answer_bytes = 0;
};

/// The sample, whose last pile is the one to explain, and then the secret tests. `limits` are for
/// solving wrong games.
void for_each_test(const Problem& problem, const Limits& limits,
                   const std::function<void(const Test&)>& visit);

/// For each of the usual slips, a pile at which a solution with it goes wrong.
std::vector<Pile> piles_against_slips(const Problem& problem, const Limits& limits);

/// What the templates share.
Fields bounds_of(const Problem& problem);

/// What a statement says of the question.
Fields question_fields(const Jury& jury, const Typesetter& style);

void add_statement(PackageFolder& folder, const Problem& problem, const Test& sample);

/// What the tests have shown.
struct Findings {
  bool defeat_greedy = false;
  bool pass_64_bits = false;  ///< Whether an exact count does.
  Count longest_output = 0;   ///< In bytes.
};

/// Leaves out, with a note, one that would be too long or too slow. It adds the time limit too, and
/// for plays the output validator. `limits` are for solving other questions.
void add_solutions(PackageFolder& folder, const Problem& problem, Findings findings,
                   const Limits& limits, const Note& note);

}  // namespace stones::app
