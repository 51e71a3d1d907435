// Serves few takes, however large and however often they fit, with any signs and weights. One
// variable counts each. Cost: polynomial in the digits, but exponential in the takes.
// It is an integer linear program, which isl solves in exact arithmetic.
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
    const int sign = goal.prefers_high ? -1 : 1;
    IntegerSet bags;
    std::string signed_total = "0";
    std::string weight = "0";
    std::string moves = "0";
    for (const Item& item : problem_.items) {
      const std::string uses = bags.declare(item.supply);
      signed_total += term(sign * item.take, uses);
      weight += term(item.weight, uses);
      moves += term(1, uses);
    }
    const auto [low, high] = std::minmax({sign * goal.low, sign * goal.high});
    if (low < high) bags.require(signed_total + " >= " + digits_of(low));
    bags.require(signed_total + (low < high ? " <= " : " = ") + digits_of(high));
    if (goal.moves) bags.require(moves + " = " + digits_of(*goal.moves));
    if (goal.weight) bags.require(weight + " <= " + digits_of(*goal.weight));
    const IslResult lightest =
        bags.ask(goal.weight ? IslTask::any : IslTask::least, weight, problem_.budget, meter);
    if (!lightest.value) return {.gives_up = lightest.has_failed};
    if (low == high || size_of(*lightest.value) == boundless) {
      return {.best = Best{goal.low, *lightest.value}};
    }
    bags.require(weight + " = " + digits_of(*lightest.value));
    const IslResult nearest = bags.ask(IslTask::least, signed_total, problem_.budget, meter);
    if (!nearest.value) return {.gives_up = true};
    return {.best = Best{sign * *nearest.value, *lightest.value}};
  }

 private:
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
