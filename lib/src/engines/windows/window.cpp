#include "engines/windows/window.hpp"

#include <algorithm>

#include "runtime/block_cells.hpp"

namespace stones::detail {
namespace {

/// A pass that leaves more piles open is followed by a deeper one. A few are always searched.
constexpr std::size_t most_searched_piles = 4096;
constexpr std::size_t few_open_piles = 4;

/// Small takes widen every bitset by their sum, and large ones lengthen the walk. The two balance
/// where each team's first large power is near an eighth of the window.
PerTeam<std::size_t> choose_small_exponents(const PowerGame& game, std::size_t size) {
  const Pile target = std::max<Pile>(size / 8, 1);
  PerTeam<std::size_t> small{};
  for (std::size_t index = 0; index < game.teams.size(); ++index) {
    const Team& team = game.teams[index];
    const std::size_t below = team.exponent_up_to(target);
    const Pile power = team.powers[below];
    const bool above_is_nearer = below + 1 < team.powers.size() &&
                                 team.powers[below + 1] <= 2 * size &&
                                 power * team.powers[below + 1] < target * target;
    small[index] = above_is_nearer || below == 0 ? below : below - 1;
  }
  return small;
}

PerTeam<std::size_t> next_exponents(PerTeam<std::size_t> exponents) {
  for (std::size_t& exponent : exponents) ++exponent;
  return exponents;
}

}  // namespace

Window::Window(const PowerGame& game, Walk walk, std::size_t max_size, CacheAllowance allowance,
               SearchPile search)
    : game_(game),
      small_(choose_small_exponents(game, max_size)),
      walk_(game, small_, max_size - 1, {allowance.budget, allowance.bytes / 2}),
      search_(std::move(search)),
      tree_(game, small_, allowance.budget),
      planes_(allowance.budget) {
  if (walk == Walk::by_digits) {
    digits_.emplace(game, next_exponents(small_), max_size - 1, *allowance.budget);
  }
}

bool Window::solve(const Stretch& stretch, Digest& digest, Meter& meter, unsigned threads) {
  threads_ = threads;
  Count moves = usual_moves_ > 0 ? usual_moves_ : sample_moves(stretch, meter);
  for (;; moves += 1 + moves / ceiling_patience) {
    const Steps before = meter.steps();
    const std::optional<std::size_t> open = pass(stretch, moves, meter);
    if (!open) return false;
    if (*open <= most_searched_piles &&
        search_open_piles(stretch.first, moves + 1, meter.steps() - before, meter)) {
      break;
    }
  }
  const auto fits = [](const Match& match) { return match.moves < impossible_cell<std::uint16_t>; };
  if (!std::all_of(searched_.begin(), searched_.end(), fits)) return false;
  planes_.write(searched_, nullptr, digest);
  return true;
}

/// Each pass that is too shallow is wasted, and nearly all piles must be within the last one.
Count Window::sample_moves(const Stretch& stretch, Meter& meter) {
  // The first pass is as deep as the hardest of a sample. That costs less than the cheapest pass,
  // and is too small to meet the rare piles that are better searched.
  constexpr Steps window_sampling_steps = 100'000;
  constexpr Pile most_window_samples = 16;
  constexpr Pile piles_per_window_sample = 4096;
  const Steps before = meter.steps();
  const Pile span = stretch.last - stretch.first;
  const Pile samples = std::min(span / piles_per_window_sample + 1, most_window_samples);
  Count most = 0;
  for (Pile done = 0; done < samples && meter.steps() - before < window_sampling_steps; ++done) {
    const Pile pile = stretch.first + scramble(done + 1) % (span + 1);
    most = std::max(most, search_(std::max<Pile>(pile, 1), 1, meter).moves());
  }
  // The first walk will cost at least as much, and should not go without a filter.
  walk_.filter().add_credit(meter.steps() - before);
  return most;
}

std::optional<std::size_t> Window::pass(const Stretch& stretch, Count moves, Meter& meter) {
  // With more states, searching each pile is better. A longer play would overflow the stack.
  constexpr Count most_window_states = 1 << 20;
  constexpr Count longest_window_play = 6000;
  if (moves > longest_window_play || tree_.states_for(moves) > most_window_states) {
    return std::nullopt;
  }
  const std::size_t size = stretch.last - stretch.first + 1;
  const PerTeam<Count> quotas = game_.turns.quotas(moves, 0);

  // Bit 0 stands for the total `margin` below the window: as far as small takes reach.
  const auto margin = divide_up<std::size_t>(clamp_to_u64(walk_.small_reach(quotas)), 512) * 512;
  const std::size_t bits = margin + size;
  tree_.reset(moves, bits);
  if (!digits_) {
    walk_.run(stretch.last, quotas, meter, [&](Pile rest, const PerTeam<Count>& left) {
      if (rest < bits) tree_.add(left, bits - 1 - rest);
      return false;
    });
  } else if (!seed_by_digits(stretch.last, bits, quotas, meter)) {
    return std::nullopt;
  }

  planes_.reset(stretch.first, size, moves, stretch.need);
  std::size_t open = size;
  tree_.complete(meter, [&](Count length, const std::uint8_t* totals) {
    if (open > few_open_piles) usual_moves_ = length;
    open = planes_.record(length, totals + margin / 8);
  });
  return open;
}

bool Window::seed_by_digits(Pile last, std::size_t bits, const PerTeam<Count>& quotas,
                            Meter& meter) {
  // A walk is shared among threads once it has taken about a millisecond.
  constexpr Steps steps_before_sharing = 8 * steps_worth_a_thread;
  const std::size_t teams = game_.teams.size();
  // A large digit is above the quota only if the small powers are, and only then can it always be
  // split.
  for (std::size_t team = 0; team < teams; ++team) {
    if (game_.teams[team].powers[small_[team]] < quotas[team]) return false;
  }
  if (!digits_->serves(last, quotas)) return false;

  // A team that has a large digit may split it, b - 1 more moves at a time, for the same total.
  const auto add_splits = [&](const DigitWalk::Choice& choice) {
    DigitWalk::MovesLeft left = choice.left;
    for (std::size_t team = 0; team < teams && choice.rest < bits;) {
      tree_.add(left, bits - 1 - choice.rest);
      for (team = 0; team < teams; ++team) {
        const Count more = game_.teams[team].base() - 1;
        const bool may_split = choice.left[team] < quotas[team] && left[team] >= more;
        left[team] = may_split ? static_cast<std::uint8_t>(left[team] - more) : choice.left[team];
        if (may_split) break;
      }
    }
    return false;
  };
  const auto walk_on = [&](unsigned threads) {
    return digits_->run(last, quotas, walk_.filter(), threads, meter, add_splits);
  };
  walk_.filter().pay_by(last, meter, [&] {
    // Threads are not worth their start for a short walk. A seed that comes twice does no harm.
    const Steps alone = threads_ > 1 ? steps_before_sharing : max_u64;
    return !meter.within(alone, [&] { walk_on(1); }) && walk_on(threads_);
  });
  return true;
}

bool Window::search_open_piles(Pile first, Count min_moves, Steps max_steps, Meter& meter) {
  searched_.clear();
  const std::vector<std::size_t> open = planes_.open_piles();
  if (open.size() > most_searched_piles) return false;
  const Steps before = meter.steps();
  for (const std::size_t offset : open) {
    const Outcome outcome = search_(first + offset, min_moves, meter);
    if (outcome.is_undecided()) return false;
    searched_.push_back({first + offset, outcome.answer()});
    const Steps projected = (meter.steps() - before) / searched_.size() * open.size();
    if (searched_.size() > few_open_piles && projected > max_steps) return false;
  }
  return true;
}

}  // namespace stones::detail
