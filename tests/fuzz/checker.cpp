#include "contest/checker.hpp"

#include "fuzz.hpp"

// The first byte says whether plays are expected; the rest is the contestant's output.
void fuzz(std::string_view text) {
  using namespace stones::app;
  if (text.empty()) return;
  static const Rules rules{.game = stones::Game(), .names = default_names(2)};
  static stones::Solver solver(rules.game);
  const bool with_plays = text[0] % 2 != 0;
  const Source output = Source::of_text("output", text.substr(1));

  const Jury jury{solver, {}, {}, with_plays};
  TestReader test(Source::of_text("input", "3 0 5 37"), jury.layout);
  Checker checker(rules, jury);
  const Verdict verdict = checker.explain(checker.check(test, output, std::nullopt));
  require_presentable(verdict.line());
  if (verdict.kind != Verdict::Kind::accepted) return;

  // With plays, the three counts and the two piles.
  stones::Count sum = 0;
  Submission accepted(output);
  while (const auto value = accepted.next().value) sum += *value;
  require(sum == (with_plays ? 47 : 5));
}
