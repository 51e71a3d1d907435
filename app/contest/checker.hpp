#pragma once

#include <optional>
#include <string>

#include "contest/submission.hpp"
#include "contest/test_reader.hpp"
#include "settings/rules.hpp"
#include "stones/solver.hpp"

namespace stones::app {

struct Verdict {
  /// The values are testlib's exit codes.
  enum class Kind { accepted = 0, wrong_answer = 1, malformed = 2, jury_fault = 3 };

  Kind kind;
  std::string detail;
  Count case_number = 0;  ///< From 1, if one case is at fault.
  Pile pile = 0;          ///< Of that case.

  [[nodiscard]] std::string reason() const;
  [[nodiscard]] std::string line() const;
};

/// Holds a solution's output to the solver's answers.
class Checker {
 public:
  /// With `with_plays`, each answer is followed by its takes, and any best play will do.
  Checker(const Rules& rules, Solver& solver, bool with_plays, std::string impossible = "-1")
      : rules_(rules),
        solver_(solver),
        with_plays_(with_plays),
        impossible_(std::move(impossible)) {}

  /// The verdict on the first case that fails. It reads the whole test even then, because a bad
  /// test or a bad `answer`, the jury's output, outranks it; those throw InputError.
  Verdict check(TestReader& test, Source output, std::optional<Source> answer);

 private:
  /// One output under examination, and its first fault.
  struct Examinee {
    Submission tokens;
    std::optional<Verdict> fault{};
  };

  void check_case(Examinee& examinee, Count number, Pile pile, Answer moves) const;
  std::optional<Verdict> check_play(Submission& tokens, Pile pile, Count moves) const;
  static void check_end(Examinee& examinee, Count cases);
  Verdict explain(Verdict fault);

  const Rules& rules_;
  Solver& solver_;
  bool with_plays_;
  std::string impossible_;
};

}  // namespace stones::app
