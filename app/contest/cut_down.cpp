#include "contest/cut_down.hpp"

#include <algorithm>

#include "contest/shrink.hpp"

namespace stones::app {
namespace {

/// A slow solution makes each try a long wait, so the search for a smaller case has an end.
class Patience {
 public:
  [[nodiscard]] bool has_run_out() const { return std::chrono::steady_clock::now() > end_; }

 private:
  std::chrono::steady_clock::time_point end_ =
      std::chrono::steady_clock::now() + std::chrono::seconds(20);
};

/// The fault on one case of its test, if there is one that fails alone.
std::optional<Fault> isolate(Trial& trial, const Fault& fault, Count fewest_cases) {
  if (trial.is_alone(fault)) return fault;
  if (fault.verdict.case_number > 0) {
    if (std::optional<Fault> alone = trial.try_alone(fault.verdict.failed)) return alone;
  }
  if (fault.ending.empty()) return std::nullopt;
  // A program that is cut short loses what it had not flushed, so the test is halved instead.
  const auto fails = [&](Cases some) {
    some.resize(std::max<Count>(some.size(), fewest_cases), some[0]);
    return trial.try_on(some).has_value();
  };
  Cases rest = fault.test;
  while (rest.size() > 1) {
    const Cases lower(rest.begin(), rest.begin() + std::ssize(rest) / 2);
    rest = fails(lower) ? lower : Cases(rest.begin() + std::ssize(lower), rest.end());
  }
  return trial.try_alone(rest[0]);
}

/// The time mostly grows with the pile, so it bisects below one that is too slow.
SmallFault smallest_slow_pile(Trial& trial, const Fault& fault, TestLayout::Bounds piles) {
  const Case largest = *std::max_element(fault.test.begin(), fault.test.end(),
                                         [](auto& a, auto& b) { return a.pile < b.pile; });
  std::optional<Fault> slow = trial.is_alone(fault) ? fault : trial.try_alone(largest);
  if (!slow) slow = isolate(trial, fault, 1);
  if (!slow && largest.pile < piles.most) slow = trial.try_alone({piles.most});
  if (!slow) {
    return {fault,
            "no pile that was tried is too slow alone, not even the largest; together they are"};
  }
  // A clock cannot tell piles apart that differ by a few in a hundred.
  for (const Patience patience;
       slow->is_timeout() && piles.least < slow->test[0].pile - slow->test[0].pile / 32;) {
    if (patience.has_run_out()) return {*slow, "a smaller pile may be too slow as well"};
    const Pile middle = piles.least + (slow->test[0].pile - piles.least) / 2;
    if (std::optional<Fault> smaller = trial.try_alone({middle})) {
      slow = smaller;
    } else {
      piles.least = middle + 1;
    }
  }
  return {*slow, slow->is_timeout() ? "it is the smallest pile found that is too slow alone" : ""};
}

/// An endless recursion takes about half a second to fill the stack. So a run that a short timeout
/// has ended is repeated with more time, in case it would have crashed.
std::optional<Fault> masked_crash(Trial& trial, const Fault& fault) {
  constexpr Trial::Seconds time_to_fill_stack{2};
  if (!fault.is_timeout() || trial.timeout >= time_to_fill_stack) return std::nullopt;
  trial.timeout = time_to_fill_stack;
  const std::optional<Fault> later = trial.try_on(fault.test);
  return later && later->kind == "crash" ? later : std::nullopt;
}

/// Drops cases from a test of which none fails alone, and then shrinks those that are left.
SmallFault smallest_test(Trial& trial, const Fault& fault, const TestLayout& layout) {
  const Count fewest = std::max<Count>(layout.given(TestLayout::Word::cases).least, 1);
  Fault best = isolate(trial, fault, fewest).value_or(fault);
  const Patience patience;
  const auto adopt_if_failing = [&](const Cases& test) {
    std::optional<Fault> smaller = patience.has_run_out() ? std::nullopt : trial.try_on(test);
    if (!smaller || smaller->kind != best.kind) return false;
    best = std::move(*smaller);
    return true;
  };
  for (auto size = std::ssize(best.test) / 2; size > 0; size /= 2) {
    for (std::ptrdiff_t first = 0; first + size <= std::ssize(best.test);) {
      Cases fewer = best.test;
      fewer.erase(fewer.begin() + first, fewer.begin() + first + size);
      if (fewer.size() < fewest || !adopt_if_failing(fewer)) first += size;
    }
  }
  const bool is_alone = trial.is_alone(best);
  for (std::size_t at = 0; layout.carries_takes() && at < (is_alone ? 1 : best.test.size()); ++at) {
    shrink(best.test[at], layout, [&](const Case& one) {
      Cases test = is_alone ? Cases(fewest, one) : best.test;
      test[at] = one;
      return adopt_if_failing(test);
    });
  }
  return {best,
          patience.has_run_out() ? "a smaller test may fail as well"
          : is_alone
              ? ""
              : "it takes several cases to fail; is something left over from an earlier one?"};
}

}  // namespace

SmallFault cut_down(Trial& trial, const Fault& fault, const TestLayout& layout,
                    TestLayout::Bounds piles) {
  const SmallFault small = fault.is_timeout() && !layout.carries_takes()
                               ? smallest_slow_pile(trial, fault, piles)
                               : smallest_test(trial, fault, layout);
  const std::optional<Fault> crash = masked_crash(trial, small.fault);
  return crash ? SmallFault{*crash} : small;
}

}  // namespace stones::app
