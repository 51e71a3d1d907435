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
  if (!slow)
    return {fault,
            "no pile that was tried is too slow alone, not even the largest; together they are"};
  for (const Patience patience; slow->is_timeout() && piles.least < slow->test[0].pile;) {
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

SmallFault smallest_case(Trial& trial, const Fault& fault, const TestLayout& layout) {
  std::optional<Fault> alone = isolate(trial, fault, layout.given(TestLayout::Word::cases).least);
  if (!alone) return {fault, "no case of this test was found to fail alone"};
  if (!layout.carries_takes()) return {*alone};
  const Patience patience;
  shrink(alone->test[0], layout, [&](const Case& one) {
    const std::optional<Fault> smaller =
        patience.has_run_out() ? std::nullopt : trial.try_alone(one);
    if (!smaller || smaller->kind != alone->kind) return false;
    alone = smaller;
    return true;
  });
  return {*alone, patience.has_run_out() ? "a smaller case may fail as well" : ""};
}

}  // namespace

SmallFault cut_down(Trial& trial, const Fault& fault, const TestLayout& layout,
                    TestLayout::Bounds piles) {
  const SmallFault small = fault.is_timeout() && !layout.carries_takes()
                               ? smallest_slow_pile(trial, fault, piles)
                               : smallest_case(trial, fault, layout);
  const std::optional<Fault> crash = masked_crash(trial, small.fault);
  return crash ? SmallFault{*crash} : small;
}

}  // namespace stones::app
