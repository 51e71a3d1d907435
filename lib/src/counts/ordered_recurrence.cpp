// Counts one player's ordered ways to pay a pile of any size, modulo a number. They obey a(n) = the
// sum of a(n - t), which is linear and as long as the largest take, d. So a(N) is the combination
// of a(0), ..., a(d - 1) that x^N is of 1, ..., x^(d - 1), modulo x^d - the sum of x^(d - t). Cost:
// d^2 for each bit of the pile. Source: Fiduccia, "An efficient formula for linear recurrences"
// (1985).
#include <algorithm>
#include <bit>

#include "counts/count_method.hpp"

namespace stones::detail {
namespace {

/// Far more than it can count within a minute.
constexpr Pile longest_recurrence = 1 << 16;

class Recurrence {
 public:
  /// The takes fall.
  Recurrence(std::vector<Pile> takes, Count modulus, Meter& meter)
      : takes_(std::move(takes)), modulus_(modulus), meter_(meter), start_(takes_[0]) {
    start_[0] = 1 % modulus;
    for (std::size_t pile = 1; pile < start_.size(); ++pile) {
      for (const Pile take : takes_) {
        start_[pile] = take <= pile ? plus(start_[pile], start_[pile - take]) : start_[pile];
      }
    }
  }

  [[nodiscard]] Count at(Pile pile) const {
    const std::size_t length = start_.size();
    std::vector<Count> power(length);
    power[0] = 1 % modulus_;
    for (auto bit = static_cast<unsigned>(std::bit_width(pile)); bit-- > 0;) {
      // Squares the power, and multiplies it by x if the pile has this bit.
      const std::size_t shift = pile >> bit & 1;
      const std::vector<Count> reversed(power.rbegin(), power.rend());
      std::vector<Count> square(2 * length);
      for (std::size_t degree = 0; degree + 1 < 2 * length; ++degree) {
        const std::size_t first = subtract_to_zero(degree + 1, length);
        square[degree + shift] = dot(&power[first], &reversed[length - 1 - degree + first],
                                     std::min(degree + 1, length) - first);
      }
      for (std::size_t degree = square.size(); degree-- > length;) {
        for (const Pile take : takes_) {
          square[degree - take] = plus(square[degree - take], square[degree]);
        }
        meter_.tick((length + takes_.size()) / 3 + 20);
      }
      std::copy_n(square.begin(), length, power.begin());
    }
    return dot(power.data(), start_.data(), length);
  }

 private:
  [[nodiscard]] Count plus(Count a, Count b) const {
    return a >= modulus_ - b ? a - (modulus_ - b) : a + b;
  }

  /// The sum has 192 bits, so it is reduced only once.
  [[nodiscard]] Count dot(const Count* one, const Count* other, std::size_t size) const {
    Wide low = 0;
    Count high = 0;
    for (std::size_t at = 0; at < size; ++at) {
      high += __builtin_add_overflow(low, Wide{one[at]} * other[at], &low) ? 1U : 0U;
    }
    const Wide upper = (Wide{high} << 64 | low >> 64) % modulus_;
    return static_cast<Count>((upper << 64 | (low & max_u64)) % modulus_);
  }

  std::vector<Pile> takes_;
  Count modulus_;
  Meter& meter_;
  std::vector<Count> start_;
};

CountCells count_by_recurrence(const CountTask& task) {
  const auto takes = list_takes(task.context.game.moves(0), longest_recurrence, task.last());
  const Recurrence recurrence(takes.value_or(std::vector<Pile>{1}),
                              task.arithmetic.modulus.value_or(1), task.arithmetic.meter);
  return count_each(task, [&](Match match) {
    return CountCells::of(task.arithmetic, recurrence.at(match.pile));
  });
}

}  // namespace

const CountMethod by_ordered_recurrence{
    "count by recurrence",
    [](const CountTask& task) -> std::optional<CountMethod::Price> {
      const Pile largest = task.context.game.moves(0).largest_up_to(task.last()).value_or(0);
      if (!task.is_one_player() || !task.wants_all() || !task.ordered || task.has_supplies() ||
          !task.arithmetic.modulus || largest == 0 || largest > longest_recurrence) {
        return std::nullopt;
      }
      const auto length = static_cast<double>(largest);
      const auto bits = static_cast<double>(task.piles.size() *
                                            static_cast<std::size_t>(std::bit_width(task.last())));
      return CountMethod::Price{bits * length * (length + task.takes() + 60) / 3, 6 * length};
    },
    count_by_recurrence};

}  // namespace stones::detail
