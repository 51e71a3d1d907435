// Serves few takes, however large and however often they fit, with any signs and weights. One
// variable counts each. Cost: polynomial in the digits, but exponential in the takes.
#include <cmath>

#include "bags/method.hpp"
#include "engines/integer/isl_sample.hpp"
#include "text.hpp"

namespace stones::detail {
#if defined(STONES_HAS_ISL)
namespace {

class BagProgram final : public BagMethod {
 public:
  explicit BagProgram(const BagProblem& problem) : problem_(problem) {}

  std::optional<Steps> price(const Goal& /*goal*/) override {
    // It seldom beats another method on a dozen takes, and each of its turns starts afresh.
    const auto variables = static_cast<double>(problem_.items.size() + 1);
    return static_cast<Steps>(
        std::min(30'000 * variables * variables + 10 * std::pow(variables, 7), 5e8));
  }

  /// First the least weight, and then the least distance from the preferred total.
  Verdict solve(const Goal& goal, Meter& meter) override {
    const std::string total = sum([](const Item& item) { return item.take; });
    const std::string weight = sum([](const Item& item) { return item.weight; });
    std::string rules = goal.low == goal.high ? total + " = " + digits_of(goal.low)
                                              : total + " >= " + digits_of(goal.low) + " and " +
                                                    total + " <= " + digits_of(goal.high);
    if (goal.moves) {
      rules += " and " + sum([](const Item&) { return 1; }) + " = " + digits_of(*goal.moves);
    }
    const IslResult lightest =
        goal.weight
            ? ask(IslTask::any, weight, rules + " and y <= " + digits_of(*goal.weight), meter)
            : ask(IslTask::least, weight, rules, meter);
    if (!lightest.value) return {.gives_up = lightest.has_failed};
    Best best{goal.low, *lightest.value};
    if (goal.low == goal.high || size_of(best.weight) == boundless) return {.best = best};
    const int sign = goal.prefers_high ? -1 : 1;
    const IslResult nearest =
        ask(IslTask::least, sum([&](const Item& item) { return sign * item.take; }),
            rules + " and " + weight + " = " + digits_of(best.weight), meter);
    if (!nearest.value) return {.gives_up = true};
    best.total = sign * *nearest.value;
    return {.best = best};
  }

 private:
  template <class Factor>
  [[nodiscard]] std::string sum(const Factor& factor) const {
    std::string text = "0";
    for (std::size_t index = 0; index < problem_.items.size(); ++index) {
      const Signed times = factor(problem_.items[index]);
      text.append(times < 0 ? " - " : " + ").append(digits_of(size_of(times)));
      text.append("x").append(std::to_string(index));
    }
    return text;
  }

  IslResult ask(IslTask task, const std::string& value, std::string rules, Meter& meter) const {
    std::string names;
    for (std::size_t index = 0; index < problem_.items.size(); ++index) {
      const std::string name = "x" + std::to_string(index);
      const Count supply = problem_.items[index].supply;
      names.append(",").append(name);
      rules.append(" and ").append(name).append(" >= 0");
      if (supply != unlimited) {
        rules.append(" and ").append(name).append(" <= ").append(std::to_string(supply));
      }
    }
    return ask_isl(task, "{ [y" + names + "] : y = " + value + " and " + rules + " }",
                   problem_.budget, meter);
  }

  BagProblem problem_;
};

}  // namespace

std::unique_ptr<BagMethod> make_bag_program(const BagProblem& problem) {
  if (problem.items.size() > most_program_variables) return nullptr;
  return std::make_unique<BagProgram>(problem);
}
#else
std::unique_ptr<BagMethod> make_bag_program(const BagProblem& /*problem*/) { return nullptr; }
#endif

}  // namespace stones::detail
