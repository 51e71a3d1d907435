#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "contest/checker.hpp"
#include "contest/diagnosis.hpp"
#include "contest/solution.hpp"
#include "output/console.hpp"

namespace stones::app {

/// How a solution fails a test.
struct Fault {
  [[nodiscard]] bool is_timeout() const { return kind == "timeout"; }

  Cases test;
  Verdict verdict;  ///< On what it printed.
  std::string kind{};
  std::string ending{};  ///< What is wrong with how the run ended, if anything.
  std::string errors{};  ///< The end of its standard error.
};

/// Runs a solution on tests, and judges it.
class Trial {
 public:
  using Seconds = std::chrono::duration<double>;
  using TestAt = std::function<Cases(std::size_t)>;

  /// Compiles the solution, if it is a source file.
  Trial(const Rules& rules, const Jury& jury, std::vector<std::string> command,
        Seconds time_for_a_run, Console& console);

  /// The first fault in the tests' order, however many run at once. After so much `time` it starts
  /// no more. Threads call `test_at`.
  std::optional<Fault> run_all(std::size_t tests, const TestAt& test_at,
                               Seconds time = Seconds::max());
  std::optional<Fault> run_all(const std::vector<Cases>& tests, Seconds time = Seconds::max());

  /// Runs them whatever the faults, to add to `seen`.
  void observe(const std::vector<Cases>& tests, Seconds time);

  std::optional<Fault> try_on(const Cases& test);

  /// In a test of its own, as often as the bounds ask for.
  std::optional<Fault> try_alone(const Case& one);
  [[nodiscard]] bool is_alone(const Fault& fault) const;

  [[nodiscard]] std::size_t most_output() const;

  Seconds timeout;
  Count cases_passed = 0;
  Count runs_passed = 0;
  std::vector<Observation> seen;  ///< From the latest runs that ended well, within the bounds.

 private:
  /// One run of the solution.
  struct Attempt {
    Cases test;
    std::string input;
    platform::Run result{};
  };

  void run_while(std::size_t tests, const TestAt& test_at, Seconds time,
                 const std::function<bool(const Attempt&)>& goes_on);
  [[nodiscard]] Attempt run(const Cases& test, const std::atomic<bool>& abandoned) const;
  std::optional<Fault> judge(const Attempt& attempt);
  void note_answers(const Attempt& attempt);

  const Rules& rules_;
  const Jury& jury_;
  Console& console_;
  Solution solution_;
};

}  // namespace stones::app
