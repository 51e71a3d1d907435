#pragma once

#include <optional>
#include <string>

#include "contest/jury.hpp"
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
  Case failed{};

  [[nodiscard]] std::string reason() const;
  [[nodiscard]] std::string line() const;
};

/// Holds a solution's output to the jury's answers.
class Checker {
 public:
  Checker(const Rules& rules, const Jury& jury) : rules_(rules), jury_(jury) {}

  /// The verdict on the first case that fails. It reads the whole test even then, because a bad
  /// test or a bad `answer`, the jury's output, outranks it; those throw InputError.
  Verdict check(TestReader& test, Source output, std::optional<Source> answer);

  /// Adds a play for the case at fault.
  [[nodiscard]] Verdict explain(Verdict fault) const;

 private:
  /// One output under examination, and its first fault.
  struct Examinee {
    Submission tokens;
    std::optional<Verdict> fault{};
  };

  void check_case(Examinee& examinee, Count number, const Case& one, const Row& row,
                  std::string_view text) const;
  std::optional<Verdict> check_text(Submission& tokens, std::string_view expected) const;
  std::optional<Verdict> check_play(Submission& tokens, const Row& row) const;
  static void check_end(Examinee& examinee, Count cases);

  const Rules& rules_;
  const Jury& jury_;
};

}  // namespace stones::app
