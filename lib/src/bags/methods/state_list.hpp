#pragma once

#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "bags/method.hpp"
#include "bags/methods/count_bound.hpp"
#include "pipeline.hpp"
#include "runtime/memory_budget.hpp"

namespace stones::detail {

/// For states that keep nothing of how they came about.
struct NoHistory {
  struct Mark {};
  static constexpr bool breaks_ties = false;

  static Mark changed(Mark /*state*/, const Piece& /*piece*/, int /*sign*/) { return {}; }
  static bool wins_tie(Mark /*one*/, Mark /*other*/) { return false; }
};

/// The 0-1 knapsack, by a list of states. Source: Pisinger, "A minimal algorithm for the 0-1
/// knapsack problem" (1997); Martello, Pisinger and Toth, "Dynamic programming and strong bounds
/// for the 0-1 knapsack problem" (1999).
///
/// Greedy fills the knapsack, by value for size. A state is a way to change that filling. Pieces
/// are offered outwards from greedy's last, in turn one to add and one to take out. Two cuts keep
/// the list short, and neither can lose a better filling:
///  - A state goes if another is no larger and worth as much, since the same changes suit both.
///  - A state goes if it could not beat the best even with fractions of pieces. Later pieces fill
///    its room at no better a rate than the next to add, and shed its excess at no less than the
///    next to take out.
///
/// If the history breaks ties, a state that may equal the best stays too.
/// Cost: the pieces offered times the states, which are at most twice the capacity.
template <class Number, class History>
class StateList {
 public:
  /// The pieces must be in greedy's order, and outlive it. Number must hold what they add up to.
  StateList(std::span<const Piece> pieces, Signed capacity, History& history,
            const BagProblem& problem)
      : pieces_(pieces),
        capacity_(capacity),
        history_(history),
        threads_(affordable_threads(problem.limits)),
        buffers_{GrowingBuffer(problem.budget), GrowingBuffer(problem.budget)} {
    for (; end_ < pieces.size() && greedy_size_ + pieces[end_].size <= capacity; ++end_) {
      greedy_size_ += pieces[end_].size;
      greedy_value_ += pieces[end_].value;
    }
    first_ = greedy_ = end_;
    room_ = end_ == pieces.size() ? 0 : static_cast<Number>(capacity - greedy_size_);
    states_ = {make_room(1), 1};
    states_[0] = best_;
  }

  /// It goes on from where the meter last ended its work.
  void run(Meter& meter) {
    while (!states_.empty() && (first_ > 0 || end_ < pieces_.size()) && best_value() < enough_) {
      const bool adds =
          first_ == 0 || (end_ < pieces_.size() && end_ - greedy_ <= greedy_ - first_);
      const Steps steps = adds ? offer(pieces_[end_], 1) : offer(pieces_[first_ - 1], -1);
      spent_ += steps;
      meter.tick(steps + std::exchange(fresh_bytes_, 0) / 2);
      if (spent_ > next_try_) try_to_end_early(meter);
    }
  }

  [[nodiscard]] std::size_t greedy_pieces() const { return greedy_; }
  [[nodiscard]] Signed best_size() const { return greedy_size_ + best_.size; }
  [[nodiscard]] Signed best_value() const { return greedy_value_ + best_.value; }
  [[nodiscard]] auto best_mark() const { return best_.mark; }

 private:
  using Real = std::conditional_t<sizeof(Number) <= 8, double, long double>;

  /// Relative to greedy's filling.
  struct State {
    Number size;
    Number value;
    [[no_unique_address]] typename History::Mark mark;
  };

  /// Places in the list as it is, and in the list with a change.
  struct Places {
    std::size_t kept;
    std::size_t changed;
  };

  /// Whether a state could reach the wanted value. Rounding only ever makes it say yes.
  struct Bound {
    [[nodiscard]] bool allows(Number size, Number value) const {
      const auto gain = static_cast<Real>(value - wanted);
      const auto left = static_cast<Real>(room - size);
      return gain + std::abs(gain) * slack + left * (size <= room ? filling : shedding) >= 0;
    }

    static constexpr Real slack = 16 * std::numeric_limits<Real>::epsilon();
    Number room;
    Number wanted;
    Real filling;
    Real shedding;
  };

  /// For the pieces outside first..end-1.
  [[nodiscard]] Bound bound_outside(std::size_t first, std::size_t end) const {
    const auto rate = [&](std::size_t at) {
      return static_cast<Real>(static_cast<Number>(pieces_[at].value)) /
             static_cast<Real>(static_cast<Number>(pieces_[at].size));
    };
    return {room_, best_.value + (History::breaks_ties ? 0 : 1),
            end < pieces_.size() ? rate(end) * (1 + Bound::slack) : 0,
            first > 0 ? rate(first - 1) * (1 - Bound::slack) : std::numeric_limits<Real>::max()};
  }

  /// In the buffer that the present states are not in.
  State* make_room(std::size_t states) {
    GrowingBuffer& spare =
        buffers_[states_.data() == buffers_[0].data() && !states_.empty() ? 1 : 0];
    fresh_bytes_ += subtract_to_zero(states * sizeof(State), spare.size());
    spare.grow_to(states * sizeof(State));
    return static_cast<State*>(spare.data());
  }

  /// Values rise with sizes, so only the largest state that still fits after the change may be the
  /// best.
  void try_change(const Piece& piece, int sign) {
    const auto size = static_cast<Number>(sign * piece.size);
    const auto fitting =
        std::partition_point(states_.begin(), states_.end(),
                             [&](const State& state) { return state.size + size <= room_; });
    if (fitting == states_.begin()) return;
    const Number value = fitting[-1].value + static_cast<Number>(sign * piece.value);
    if (value < best_.value) return;
    const State other{fitting[-1].size + size, value,
                      history_.changed(fitting[-1].mark, piece, sign)};
    if (value > best_.value || history_.wins_tie(other.mark, best_.mark)) best_ = other;
  }

  /// Merges the states with the same states changed by the piece. Returns its steps.
  Steps offer(const Piece& piece, int sign) {
    // No filling with this change can win unless a fractional one does (Dembo and Hammer 1980).
    const auto size = static_cast<Number>(sign * piece.size);
    const bool may_help =
        bound_outside(greedy_, greedy_).allows(size, static_cast<Number>(sign * piece.value));
    State* const merged = may_help ? make_room(2 * states_.size()) : nullptr;
    if (may_help) try_change(piece, sign);
    sign > 0 ? ++end_ : --first_;
    if (!may_help) return 5;

    // Threads merge slices of the sizes, each into the place that it would have with no cut.
    constexpr std::size_t most_slices = 16;
    constexpr std::size_t states_for_threads = 1 << 15;
    const std::size_t slices = std::min(states_.size() / 128 + 1, most_slices);
    const auto start_of = [&](std::size_t slice) -> Places {
      const std::size_t kept = states_.size() * slice / slices;
      if (slice == 0 || slice == slices) return {kept, kept};
      const auto changed = std::partition_point(states_.begin(), states_.end(), [&](State state) {
        return state.size + size < states_[kept].size;
      });
      return {kept, static_cast<std::size_t>(changed - states_.begin())};
    };
    std::array<std::span<State>, most_slices> results;
    State* out = merged;
    const bool is_shared = !History::breaks_ties && states_.size() >= states_for_threads;
    run_pipeline(
        {slices, is_shared ? threads_ : 1, slices},
        [&](const Task& task) {
          const Places from = start_of(task.index);
          results[task.index] =
              merge(from, start_of(task.index + 1), piece, sign, merged + from.kept + from.changed);
        },
        [&](const Task& task) {
          std::memmove(out, results[task.index].data(), results[task.index].size_bytes());
          out += results[task.index].size();
          return true;
        });
    const Steps steps_per_state = (History::breaks_ties ? 16 : 0) + sizeof(Number) / 4;
    return 20 + std::exchange(states_, {merged, out}).size() * steps_per_state;
  }

  std::span<State> merge(Places from, Places end, const Piece& piece, int sign,
                         State* const first) {
    const auto size = static_cast<Number>(sign * piece.size);
    const auto value = static_cast<Number>(sign * piece.value);
    const Bound bound = bound_outside(first_, end_);
    const State* const states = states_.data();
    State* out = first;
    Number top = states[0].value + std::min<Number>(value, 0) - 1;  // Of all smaller states.
    if (from.kept > 0) top = states[from.kept - 1].value;
    if (from.changed > 0) top = std::max(top, states[from.changed - 1].value + value);
    const auto keep = [&](State state, bool is_changed) {
      if (is_changed) state = {state.size + size, state.value + value, state.mark};
      if (state.value < top || (state.value == top && !History::breaks_ties)) return;
      const bool is_tie = std::exchange(top, state.value) == state.value;
      if (!bound.allows(state.size, state.value)) return;
      if (is_changed) state.mark = history_.changed(state.mark, piece, sign);
      const bool has_twin = out > first && out[-1].size == state.size;
      if (is_tie && !(has_twin && history_.wins_tie(state.mark, out[-1].mark))) return;
      out -= has_twin ? 1 : 0;
      *out++ = state;
    };
    auto [kept, changed] = from;
    while (kept < end.kept && changed < end.changed) {
      states[kept].size <= states[changed].size + size ? keep(states[kept++], false)
                                                       : keep(states[changed++], true);
    }
    while (kept < end.kept) keep(states[kept++], false);
    while (changed < end.changed) keep(states[changed++], true);
    return {first, out};
  }

  /// Once the list has cost more than these do, it looks one change further ahead for a better
  /// best, and for a bound that the best may meet.
  void try_to_end_early(Meter& meter) {
    next_try_ = 2 * spent_;
    for (std::size_t at = 0; at < pieces_.size(); ++at) {
      if (at < first_ || at >= end_) try_change(pieces_[at], at < first_ ? -1 : 1);
    }
    meter.tick(20 * pieces_.size());
    if (History::breaks_ties || spent_ < 200 * pieces_.size()) return;
    enough_ = std::min(enough_, bound_by_count(pieces_, capacity_, best_value(), meter));
  }

  std::span<const Piece> pieces_;
  Signed capacity_;
  History& history_;
  unsigned threads_;
  std::size_t greedy_ = 0;  // How many pieces greedy takes.
  Signed greedy_size_ = 0;
  Signed greedy_value_ = 0;
  Number room_ = 0;
  std::size_t first_ = 0;  // The pieces first_..end_-1 have been offered.
  std::size_t end_ = 0;
  std::array<GrowingBuffer, 2> buffers_;
  std::span<State> states_;  // Sizes and values both rise.
  State best_{};
  Signed enough_ = boundless;
  Steps spent_ = 0;
  std::size_t fresh_bytes_ = 0;  // The system must clear them, which takes steps too.
  Steps next_try_ = 60 * pieces_.size();
};

}  // namespace stones::detail
