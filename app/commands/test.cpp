#include <algorithm>
#include <numeric>

#include "commands/commands.hpp"
#include "contest/checker.hpp"
#include "contest/solution.hpp"
#include "context.hpp"
#include "failure.hpp"
#include "format/format.hpp"
#include "package/problem.hpp"
#include "pipeline.hpp"
#include "platform/process.hpp"
#include "settings/resources.hpp"
#include "settings/test_options.hpp"

namespace stones::app {
namespace {

using Piles = std::vector<Pile>;
using platform::Run;

/// How a solution fails a test.
struct Fault {
  Piles test;
  std::string kind;
  std::string detail;
  std::optional<Pile> pile;  ///< The first whose answer is wrong or missing.
  std::string errors;        ///< The end of its standard error.
  bool ended_well = false;
};

/// One run of the solution.
struct Attempt {
  Piles test;
  std::string input;
  Run result{};
};

class Trial {
 public:
  Trial(Context& context, const Problem& problem)
      : context_(context),
        problem_(problem),
        timeout_(read_seconds(context.arguments, "--timeout", 2)
                     .value_or(std::chrono::duration<double>::max())),
        solution_(context.arguments.operands) {}

  /// The first fault in the tests' order, however many run at once. Threads call `test_at`.
  std::optional<Fault> run_all(std::size_t tests,
                               const std::function<Piles(std::size_t)>& test_at) {
    // With more programs than cores, a right one might run out of time.
    const unsigned cores = std::min(platform::usable_cores(), platform::most_programs_at_once);
    const unsigned threads = std::clamp(context_.limits.threads, 1U, cores);
    std::vector<Attempt> runs(2 * std::size_t{threads});
    std::optional<Fault> fault;
    detail::run_pipeline(
        {tests, threads, runs.size()},
        [&](const detail::Task& task) {
          runs[task.slot] = run(test_at(task.index), task.abandoned);
        },
        [&](const detail::Task& task) {
          fault = judge(runs[task.slot]);
          piles_tried += runs[task.slot].test.size();
          ++runs_made;
          if (context_.console.is_update_due()) {
            context_.console.show_progress(
                static_cast<double>(task.index) / static_cast<double>(tests), std::nullopt, "");
          }
          return !fault;
        });
    return fault;
  }

  /// The first fault on any pile within the bounds, in rising order.
  std::optional<Fault> try_every_pile() {
    const Pile last = problem_.plan.max_pile;
    const Count cases = problem_.piles_in_a_test;
    const auto piles_from = [&](Pile first, Count most) {
      Piles piles(std::min(most - 1, last - first) + 1);
      std::iota(piles.begin(), piles.end(), first);
      return piles;
    };
    // One run of all piles spares hundreds, as far as it is right. But a solution need not cope
    // with so many, so only a test within the bounds can fail it. A crash may lose all the output,
    // so the long runs are halved after each fault, which closes in on the pile that causes it.
    constexpr Count most_piles_in_one_run = 200'000;
    const auto run_one = [&](const Piles& test) {
      return run_all(1, [&](std::size_t) { return test; });
    };
    Pile first = problem_.plan.min_pile;
    const bool fits_one_run =
        !problem_.plan.single &&
        last - first < std::min(most_piles_in_one_run, most_output() / 2 / problem_.longest_line);
    for (Count tests = fits_one_run ? (last - first) / cases + 1 : 0; tests > 4;) {
      const Piles piles = piles_from(first, tests * cases);
      const std::optional<Fault> fault = run_one(piles);
      if (!fault && piles.back() == last) return std::nullopt;
      first += fault ? (fault->pile.value_or(first) - first) / cases * cases : piles.size();
      if (!fault) continue;
      if (std::optional<Fault> within = run_one(piles_from(first, cases))) return within;
      piles_tried = first - problem_.plan.min_pile;
      tests = fault->kind == "timeout" ? 0 : tests / 2;  // Each timeout is a long wait.
    }
    return run_all((last - first) / cases + 1,
                   [&](std::size_t index) { return piles_from(first + index * cases, cases); });
  }

  /// The fault on one pile of its test, if there is one that fails alone.
  Fault cut_down(const Fault& fault) {
    if (fault.test.size() == 1) return fault;
    if (fault.pile) {
      if (std::optional<Fault> alone = try_on({*fault.pile})) return *alone;
    }
    if (fault.ended_well) return fault;
    // A program that is cut short loses what it had not flushed, so the test is halved instead.
    for (Piles rest = fault.test;;) {
      const auto middle = rest.begin() + std::ssize(rest) / 2;
      std::optional<Fault> half = try_on({rest.begin(), middle});
      if (!half) half = try_on({middle, rest.end()});
      if (!half) return fault;
      if (half->test.size() == 1) return *half;
      rest = half->test;
    }
  }

  /// An endless recursion takes about half a second to fill the stack. So a run that a short
  /// timeout has ended is repeated with more time, in case it would have crashed.
  Fault unmask_crash(const Fault& fault) {
    constexpr std::chrono::duration<double> time_to_fill_stack{2};
    if (fault.kind != "timeout" || timeout_ >= time_to_fill_stack) return fault;
    timeout_ = time_to_fill_stack;
    const std::optional<Fault> later = try_on(fault.test);
    return later && later->kind == "crash" ? *later : fault;
  }

  Count piles_tried = 0;
  Count runs_made = 0;

 private:
  [[nodiscard]] std::size_t most_output() const {
    return std::size_t{problem_.jury.wants_plays ? 256U : 16U} << 20;
  }

  [[nodiscard]] Attempt run(const Piles& test, const std::atomic<bool>& abandoned) const {
    Attempt attempt{test, problem_.input_of(test)};
    attempt.result = solution_.run(attempt.input, {timeout_, most_output(), abandoned});
    return attempt;
  }

  std::optional<Fault> try_on(const Piles& test) { return judge(run(test, std::atomic(false))); }

  std::optional<Fault> judge(const Attempt& attempt) {
    const auto& [test, input, result] = attempt;
    TestReader piles(Source::of_text("the test", input), {.single = problem_.plan.single});
    const Verdict verdict =
        Checker(problem_.rules, problem_.jury)
            .check(piles, Source::of_text("the output", result.output), std::nullopt);
    const bool is_right = verdict.kind == Verdict::Kind::accepted;
    Fault fault{test, "", "", verdict.case_number > 0 ? std::optional(verdict.pile) : std::nullopt,
                result.errors};
    if (result.end == Run::End::timed_out) {
      fault.kind = "timeout";
      fault.detail = fmt::format("it ran for over {} s (--timeout)", timeout_.count());
    } else if (result.end == Run::End::flooded) {
      fault.kind = "endless output";
      fault.detail = fmt::format("it wrote over {} MiB", most_output() >> 20);
    } else if (result.end == Run::End::crashed) {
      fault.kind = "crash";
      fault.detail = result.cause;
    } else if (result.status != 0) {
      fault.kind = fmt::format("exit status {}", result.status);
      fault.detail = "a solution must exit with 0";
    } else if (is_right) {
      return std::nullopt;
    } else {
      fault.kind =
          verdict.kind == Verdict::Kind::wrong_answer ? "wrong answer" : "malformed output";
      fault.detail = verdict.detail;
      fault.ended_well = true;
    }
    if (!fault.ended_well && !is_right && test.size() == 1) fault.detail += "; " + verdict.detail;
    return fault;
  }

  Context& context_;
  const Problem& problem_;
  std::chrono::duration<double> timeout_;
  Solution solution_;
};

void print_fault(Output& output, const Problem& problem, const Fault& fault) {
  std::optional<Pile> pile = fault.ended_well ? fault.pile : std::nullopt;
  if (fault.test.size() == 1) pile = fault.test[0];
  output.print("{}{}: {}\n", fault.kind, pile ? fmt::format(" for pile {}", *pile) : "",
               fault.detail);
  constexpr std::size_t most_error_lines = 10;
  const std::vector<std::string> errors = shown_lines(fault.errors);
  if (!errors.empty()) output.write("the end of its standard error:\n");
  for (std::size_t at = errors.size() - std::min(errors.size(), most_error_lines);
       at < errors.size(); ++at) {
    output.print("  {}\n", errors[at]);
  }
  const bool needs_company = pile && fault.test.size() > 1;
  output.print("{}the input:\n{}", needs_company ? "that pile alone is answered rightly; " : "",
               problem.input_of(fault.test));
}

}  // namespace

int run_test(Context& context) {
  constexpr Count most_runs_for_every_pile = 10'000;
  const Limits spare = context.share_memory();
  const Problem problem(context.rules, context.jury(), read_test_plan(context.arguments));
  Trial trial(context, problem);
  const Pile span = problem.plan.max_pile - problem.plan.min_pile;
  const bool tries_every_pile = span / problem.piles_in_a_test < most_runs_for_every_pile;
  std::optional<Fault> fault = tries_every_pile ? trial.try_every_pile() : std::nullopt;
  if (!fault) {
    std::vector<Piles> tests;
    for_each_test(problem, spare, [&](const Test& test) { tests.push_back(test.piles); });
    fault = trial.run_all(tests.size(), [&](std::size_t index) { return tests[index]; });
  }
  if (fault) {
    print_fault(context.output, problem, trial.unmask_crash(trial.cut_down(*fault)));
    return 1;
  }
  context.output.print("passed: {} in {}{}\n", counted(trial.piles_tried, "pile"),
                       counted(trial.runs_made, "run"),
                       tries_every_pile ? fmt::format(", with every pile from {} to {}",
                                                      problem.plan.min_pile, problem.plan.max_pile)
                                        : "");
  return 0;
}

}  // namespace stones::app
