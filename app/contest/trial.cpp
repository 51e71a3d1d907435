#include "contest/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "pipeline.hpp"
#include "platform/platform.hpp"
#include "text.hpp"

namespace stones::app {

Trial::Trial(const Rules& rules, const Jury& jury, std::vector<std::string> command,
             Seconds time_for_a_run, Console& console)
    : timeout(time_for_a_run),
      rules_(rules),
      jury_(jury),
      console_(console),
      solution_(std::move(command)) {}

void Trial::run_while(std::size_t tests, const TestAt& test_at, Seconds time,
                      const std::function<bool(const Attempt&)>& goes_on) {
  // With more programs than cores, a right one might run out of time.
  const unsigned cores = std::min(platform::usable_cores(), platform::most_programs_at_once);
  const unsigned threads = std::clamp(jury_.limits.threads, 1U, cores);
  const auto start = std::chrono::steady_clock::now();
  std::vector<Attempt> runs(2 * std::size_t{threads});
  detail::run_pipeline(
      {tests, threads, runs.size()},
      [&](const detail::Task& task) { runs[task.slot] = run(test_at(task.index), task.abandoned); },
      [&](const detail::Task& task) {
        if (console_.is_update_due()) {
          console_.show_progress(static_cast<double>(task.index) / static_cast<double>(tests),
                                 std::nullopt, "");
        }
        return goes_on(runs[task.slot]) && std::chrono::steady_clock::now() - start < time;
      });
}

std::optional<Fault> Trial::run_all(std::size_t tests, const TestAt& test_at, Seconds time) {
  std::optional<Fault> fault;
  run_while(tests, test_at, time, [&](const Attempt& attempt) {
    fault = judge(attempt);
    if (fault) return false;
    cases_passed += attempt.test.size();
    ++runs_passed;
    return true;
  });
  return fault;
}

std::optional<Fault> Trial::run_all(const std::vector<Cases>& tests, Seconds time) {
  return run_all(
      tests.size(), [&](std::size_t index) { return tests[index]; }, time);
}

void Trial::observe(const std::vector<Cases>& tests, Seconds time) {
  run_while(
      tests.size(), [&](std::size_t index) { return tests[index]; }, time,
      [&](const Attempt& attempt) {
        note_answers(attempt);
        return true;
      });
}

std::optional<Fault> Trial::try_on(const Cases& test) {
  return judge(run(test, std::atomic(false)));
}

std::optional<Fault> Trial::try_alone(const Case& one) {
  return try_on(Cases(std::max<Count>(jury_.layout.given(TestLayout::Word::cases).least, 1), one));
}

bool Trial::is_alone(const Fault& fault) const {
  return std::all_of(fault.test.begin(), fault.test.end(),
                     [&](const Case& one) {
                       return jury_.layout.text_of(one) == jury_.layout.text_of(fault.test[0]);
                     }) &&
         fault.test.size() <= std::max<Count>(jury_.layout.given(TestLayout::Word::cases).least, 1);
}

std::size_t Trial::most_output() const { return std::size_t{jury_.wants_plays ? 256U : 16U} << 20; }

Trial::Attempt Trial::run(const Cases& test, const std::atomic<bool>& abandoned) const {
  Attempt attempt{test, jury_.layout.text_of(test)};
  attempt.result = solution_.run(attempt.input, {timeout, most_output(), abandoned});
  return attempt;
}

std::optional<Fault> Trial::judge(const Attempt& attempt) {
  using End = platform::Run::End;
  note_answers(attempt);
  const platform::Run& result = attempt.result;
  TestLayout layout = jury_.layout;
  layout.given(TestLayout::Word::cases) = {};  // One long run may stand for many tests.
  TestReader cases(Source::of_text("the test", attempt.input), layout);
  const Verdict verdict =
      Checker(rules_, jury_)
          .check(cases, Source::of_text("the output", result.output), std::nullopt);
  const auto fault = [&](std::string kind, std::string ending) {
    return Fault{attempt.test, verdict, std::move(kind), std::move(ending), result.errors};
  };
  if (result.end == End::timed_out) {
    return fault("timeout", fmt::format("it ran for over {} s (--timeout)", timeout.count()));
  }
  if (result.end == End::flooded) {
    return fault("endless output", fmt::format("it wrote over {} MiB", most_output() >> 20));
  }
  if (result.end == End::crashed) return fault("crash", result.cause);
  if (result.status != 0) {
    return fault(fmt::format("exit status {}", result.status), "a solution must exit with 0");
  }
  if (verdict.kind == Verdict::Kind::accepted) return std::nullopt;
  return fault(verdict.kind == Verdict::Kind::wrong_answer ? "wrong answer" : "malformed output",
               "");
}

void Trial::note_answers(const Attempt& attempt) {
  constexpr std::size_t most_seen = 2000;
  const auto& [test, input, result] = attempt;
  if (result.end != platform::Run::End::exited || result.status != 0 ||
      test.size() > std::min<Count>(jury_.layout.drawn(TestLayout::Word::cases).most, most_seen)) {
    return;
  }
  std::vector<std::string> answers;
  std::istringstream lines(result.output);
  for (std::string line; answers.size() <= test.size() && std::getline(lines, line);) {
    const std::string_view text = detail::trim(line);
    if (!text.empty()) {
      answers.emplace_back(text.substr(0, jury_.wants_plays ? text.find(' ') : text.npos));
    }
  }
  if (answers.size() != test.size()) return;
  if (seen.size() > 2 * most_seen) seen.erase(seen.begin(), seen.end() - most_seen);
  for (std::size_t at = 0; at < test.size(); ++at) seen.push_back({test[at], answers[at]});
}

}  // namespace stones::app
