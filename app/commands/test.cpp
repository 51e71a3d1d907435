#include <algorithm>
#include <numeric>

#include "commands/commands.hpp"
#include "contest/case_drawer.hpp"
#include "contest/cut_down.hpp"
#include "context.hpp"
#include "format/captions.hpp"
#include "format/format.hpp"
#include "package/problem.hpp"
#include "settings/resources.hpp"
#include "settings/test_options.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using namespace std::chrono_literals;
using Word = TestLayout::Word;

/// How the tests have gone.
struct Outcome {
  std::optional<Fault> fault{};
  std::string coverage{};
  TestLayout::Bounds open_piles{};                   ///< Those that are not known to pass.
  std::function<std::vector<Cases>()> more_tests{};  ///< On which a slip would show again.
};

Cases piles_from(Pile first, Count most, Pile last) {
  std::vector<Pile> piles(std::min(most - 1, last - first) + 1);
  std::iota(piles.begin(), piles.end(), first);
  return cases_of(piles);
}

/// The first fault on any pile within the bounds, in rising order.
std::optional<Fault> try_every_pile(Trial& trial, const Problem& problem) {
  const Pile last = problem.plan.max_pile;
  const Count cases = problem.piles_in_a_test;
  // One run of all piles spares hundreds, as far as it is right. But a solution need not cope
  // with so many, so only a test within the bounds can fail it. A crash may lose all the output,
  // so the long runs are halved after each fault, which closes in on the pile that causes it.
  constexpr Count most_piles_in_one_run = 200'000;
  Pile first = problem.plan.min_pile;
  const bool fits_one_run =
      last - first <
      std::min<Count>(most_piles_in_one_run, trial.most_output() / 2 / problem.longest_line);
  for (Count tests = fits_one_run ? (last - first) / cases + 1 : 0; tests > 4;) {
    const Cases piles = piles_from(first, tests * cases, last);
    const std::optional<Fault> fault = trial.run_all({piles});
    if (!fault && piles.back().pile == last) return std::nullopt;
    first +=
        fault ? (std::max<Count>(fault->verdict.case_number, 1) - 1) / cases * cases : piles.size();
    if (!fault) continue;
    trial.cases_passed = first - problem.plan.min_pile;
    if (std::optional<Fault> within = trial.try_on(piles_from(first, cases, last))) return within;
    tests = fault->is_timeout() ? 0 : tests / 2;  // Each timeout is a long wait.
  }
  return trial.run_all((last - first) / cases + 1, [&](std::size_t index) {
    return piles_from(first + index * cases, cases, last);
  });
}

/// The smallest piles in rising order, and then the tests that `pack` would write.
Outcome test_on_piles(Trial& trial, const Problem& problem, const Limits& spare) {
  constexpr Count most_runs_for_every_pile = 10'000;
  constexpr Count most_single_piles = 1000;
  const Pile first = problem.plan.min_pile;
  const Pile last = problem.plan.max_pile;
  const bool is_single = problem.plan.single;
  Outcome outcome;
  if (is_single) {
    outcome.fault = trial.run_all(
        std::min(last - first, most_single_piles - 1) + 1,
        [&](std::size_t index) { return Cases{{first + index}}; }, 3s);
  } else if ((last - first) / problem.piles_in_a_test < most_runs_for_every_pile) {
    outcome.fault = try_every_pile(trial, problem);
  }
  const Count in_a_row = trial.cases_passed;
  outcome.open_piles = {first + std::min(in_a_row, last - first), last};
  const auto packed_tests = [&] {
    std::vector<Cases> tests;
    for_each_test(problem, spare, [&](const Test& test) { tests.push_back(cases_of(test.piles)); });
    return tests;
  };
  outcome.more_tests = [=, &problem, next = outcome.open_piles.least] {
    std::vector<Cases> tests = packed_tests();
    const Count cases = problem.piles_in_a_test;
    for (Count done = 0; done < 40 && done <= last - next; done += cases) {
      tests.insert(tests.begin(), piles_from(next + done, cases, last));
    }
    return tests;
  };
  if (outcome.fault) return outcome;

  std::vector<Cases> tests = packed_tests();
  if (is_single) {
    std::erase_if(tests, [&](const Cases& test) { return test[0].pile - first < in_a_row; });
    // The hard and the largest piles come last, and a slow solution may not get to all.
    std::reverse(tests.begin(), tests.end());
  }
  outcome.fault = trial.run_all(tests, is_single ? 7s : Trial::Seconds::max());
  if (in_a_row > 0) {
    outcome.coverage =
        fmt::format(", with every pile from {} to {}", first, first + (in_a_row - 1));
  }
  if (in_a_row > 0 && in_a_row <= last - first) {
    outcome.coverage += fmt::format(" and edge, hard and random piles up to {}", last);
  }
  return outcome;
}

/// Small cases, the edges of the bounds, traps, and any cases.
Outcome test_on_drawn_cases(Trial& trial, const Jury& jury, std::uint64_t seed) {
  constexpr Count most_in_a_test = 20;
  constexpr Count most_in_the_longest_test = 10'000;
  const auto [fewest, most] = jury.layout.drawn(Word::cases);
  CaseDrawer drawer(jury, seed);
  const auto drawn = [&](TestKind kind, Count wanted) {
    Cases cases;
    drawer.for_each_case(kind, wanted, [&](const Case& one) { cases.push_back(one); });
    return cases;
  };
  // Large cases stand alone, since a statement often bounds their sum.
  const auto deal = [&, least = fewest](const Cases& cases, Count size) {
    std::vector<Cases> tests;
    for (const Case& one : cases) {
      if (tests.empty() || tests.back().size() >= size) tests.emplace_back();
      tests.back().push_back(one);
    }
    for (Cases& test : tests) test.resize(std::max<Count>(test.size(), least), Case(test[0]));
    return tests;
  };
  const Count in_a_test = std::clamp<Count>(most, 1, most_in_a_test);
  std::vector<Cases> small = deal(drawn(TestKind::small, in_a_test > 1 ? 400 : 120), in_a_test);
  if (most > most_in_a_test) {
    const Count longest = std::min(most, std::max(fewest, most_in_the_longest_test));
    small.push_back(drawn(TestKind::small, longest));
  }
  const std::vector<std::pair<std::string_view, std::vector<Cases>>> stages{
      {"small", small},
      {"edge", deal(drawer.edges(), 1)},
      {"hard", deal(drawer.traps(15), 1)},
      {"random", deal(drawn(TestKind::random, 15), 1)}};
  Outcome outcome;
  outcome.more_tests = [stages] {
    std::vector<Cases> tests = stages[2].second;
    tests.insert(tests.end(), stages[0].second.rbegin(), stages[0].second.rend());
    return tests;
  };
  for (const auto& [name, tests] : stages) {
    const Count before = trial.cases_passed;
    outcome.fault = trial.run_all(tests, 6s);
    if (outcome.fault) break;
    outcome.coverage +=
        fmt::format("{} {} {}", before == 0 ? ":" : ",", trial.cases_passed - before, name);
  }
  return outcome;
}

void print_fault(Context& context, const Jury& jury, const SmallFault& small, bool is_alone) {
  constexpr std::size_t most_error_lines = 10;
  const auto& [test, verdict, kind, ending, errors] = small.fault;
  const bool has_pile = is_alone || (ending.empty() && verdict.case_number > 0);
  std::string reason = ending;
  if (verdict.kind != Verdict::Kind::accepted && (is_alone || ending.empty())) {
    reason += (ending.empty() ? "" : "; ") + Checker(context.rules, jury).explain(verdict).detail;
  }
  Output& output = context.output;
  output.print(
      "{}{}: {}\n", kind,
      has_pile ? fmt::format(" for pile {}", (is_alone ? test[0] : verdict.failed).pile) : "",
      reason);
  if (!small.remark.empty()) output.print("{}\n", small.remark);
  const std::vector<std::string> lines = shown_lines(errors);
  if (!lines.empty()) output.write("the end of its standard error:\n");
  for (std::size_t at = lines.size() - std::min(lines.size(), most_error_lines); at < lines.size();
       ++at) {
    output.print("  {}\n", lines[at]);
  }
}

}  // namespace

int run_test(Context& context) {
  const Limits spare = context.share_memory();
  const Jury jury = context.jury();
  const TestLayout& layout = jury.layout;
  const Problem problem(context.rules, jury, read_test_plan(context.arguments));
  Trial trial(context.rules, jury, context.arguments.operands,
              read_seconds(context.arguments, "--timeout", 2).value_or(Trial::Seconds::max()),
              context.console);
  const Outcome outcome = layout.carries_takes()
                              ? test_on_drawn_cases(trial, jury, problem.plan.seed)
                              : test_on_piles(trial, problem, spare);
  Output& output = context.output;
  if (!outcome.fault) {
    output.print("passed: {} in {}{}\n",
                 counted(trial.cases_passed, layout.carries_takes() ? "case" : "pile"),
                 counted(trial.runs_passed, "run"), outcome.coverage);
    if (layout.carries_takes() && !layout.default_bounds().empty()) {
      output.print("it drew only {}; put your problem's bounds in --layout\n",
                   layout.default_bounds());
    }
    return 0;
  }

  // A solution that gets some answers right before a wrong one has understood the input.
  const bool fails_at_once = trial.cases_passed == 0 && (outcome.fault->verdict.case_number <= 1 ||
                                                         outcome.fault->kind != "wrong answer");
  const SmallFault small = cut_down(trial, *outcome.fault, layout, outcome.open_piles);
  print_fault(context, jury, small, trial.is_alone(small.fault));
  std::string cause;
  if (small.fault.ending.empty()) {
    output.flush();
    trial.observe(outcome.more_tests(), 3s);
    cause = diagnose(trial.seen, jury, context.rules.game, problem.plan.max_pile, spare);
  }
  if (!cause.empty()) output.print("the likely cause: {}\n", cause);
  const Captions captions(context.arguments, context.rules, context.question);
  output.print("assumed: the {}{}; {}; the input is {}\n",
               counts(context.question) ? "number of " : "", captions.answer,
               detail::escape(captions.rules), layout.in_words());
  if (fails_at_once && cause.empty()) {
    output.print("the very first test failed; {}\n",
                 layout.carries_takes() ? "are --layout and the question those of your problem?"
                                        : "if the input is one pile, give --single; if it holds "
                                          "the takes, describe it with --layout");
  }
  output.print("the input:\n{}", layout.text_of(small.fault.test));
  return 1;
}

}  // namespace stones::app
