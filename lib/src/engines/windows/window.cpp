#include "engines/windows/window.hpp"

#include <algorithm>
#include <cassert>

#include "runtime/block_cells.hpp"

namespace stones::detail {
namespace {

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

Block WindowCells::block(Pile first, std::size_t size) const {
  return wide.empty() ? BlockCells::wrap(first, narrow.data(), size)
                      : BlockCells::wrap(first, wide.data(), size);
}

Window::Window(const PowerGame& game, std::size_t max_size, CacheAllowance allowance)
    : game_(game),
      small_(choose_small_exponents(game, max_size)),
      walk_(game, small_, max_size - 1, {allowance.budget, allowance.bytes / 2}),
      digits_(game, next_exponents(small_), max_size - 1, *allowance.budget),
      search_(game, {allowance.budget, allowance.bytes / 2}),
      tree_(game, small_, allowance.budget),
      planes_(allowance.budget) {}

void Window::solve(Pile first, std::size_t size, WindowCells& cells, Meter& meter,
                   unsigned threads) {
  threads_ = threads;
  assert(size > 0 && size - 1 <= max_u64 - first);
  Count moves = usual_moves_;
  if (moves == 0) {
    moves = search(std::max<Pile>(first + size / 3, 1), 1, meter);
  }
  for (;; moves += 1 + moves / tuning::ceiling_patience) {
    const std::uint64_t before = meter.steps();
    const std::size_t open = pass(first, size, moves, meter);
    if (open <= tuning::most_searched_piles &&
        search_open_piles(first, moves + 1, 2 * (meter.steps() - before), meter)) {
      break;
    }
  }

  for (const auto& [offset, count] : searched_) moves = std::max(moves, count);
  if (moves >= impossible_cell<std::uint16_t>) throw TooManyStates{};
  const auto write = [&]<class Cell>(std::pmr::vector<Cell>& used, auto& unused) {
    unused.clear();
    used.resize(divide_up<std::size_t>(size, 64) * 64);
    planes_.write(used.data());
    for (const auto& [offset, count] : searched_) used[offset] = static_cast<Cell>(count);
  };
  if (moves < impossible_cell<std::uint8_t>) {
    write(cells.narrow, cells.wide);
  } else {
    write(cells.wide, cells.narrow);
  }
}

std::size_t Window::pass(Pile first, std::size_t size, Count moves, Meter& meter) {
  if (moves > tuning::longest_window_play || tree_.states_for(moves) > tuning::most_window_states) {
    throw TooManyStates{};
  }
  const PerTeam<Count> quotas = game_.quotas(moves, 0);

  // Bit 0 stands for the total `margin` below the window: as far as small takes reach.
  const auto margin = divide_up<std::size_t>(clamp_to_u64(walk_.small_reach(quotas)), 512) * 512;
  const std::size_t bits = margin + size;
  tree_.reset(moves, bits);
  seed(first + (size - 1), bits, quotas, meter);

  planes_.reset(size, moves);
  std::size_t open = size;
  tree_.complete(meter, [&](Count length, const std::uint8_t* totals) {
    if (open > tuning::few_open_piles) usual_moves_ = length;
    open = planes_.record(length, totals + margin / 8);
  });
  return open;
}

void Window::seed(Pile last, std::size_t bits, const PerTeam<Count>& quotas, Meter& meter) {
  const std::size_t teams = game_.teams.size();
  const auto add = [&](Pile rest, const auto& left) {
    if (rest < bits) tree_.add(left, bits - 1 - rest);
    return false;
  };
  std::optional<Steps> price = last >= tuning::digit_window_from && !game_.is_chain
                                   ? digits_.price(last, quotas)
                                   : std::nullopt;
  for (std::size_t team = 0; team < teams; ++team) {
    if (game_.teams[team].powers[small_[team]] < quotas[team]) price.reset();
  }
  // A plain walk that costs more than the digit walk's table gives way to it. Its seeds may stay.
  if (price != 0 &&
      meter.within(price.value_or(max_u64), [&] { walk_.run(last, quotas, meter, add); })) {
    return;
  }

  // A team that has a large digit may split it, b - 1 more moves at a time, for the same total.
  const auto add_splits = [&](const DigitWalk::Choice& choice) {
    DigitWalk::MovesLeft left = choice.left;
    for (std::size_t team = 0; team < teams && choice.rest < bits;) {
      add(choice.rest, left);
      for (team = 0; team < teams; ++team) {
        const Count more = game_.teams[team].base() - 1;
        const bool may_split = choice.left[team] < quotas[team] && left[team] >= more;
        left[team] = may_split ? static_cast<std::uint8_t>(left[team] - more) : choice.left[team];
        if (may_split) break;
      }
    }
    return false;
  };
  walk_.with_filter(last, meter, [&](const CoarseTable& filter) {
    const auto walk_on = [&](unsigned threads) {
      return digits_.run(last, quotas, filter, threads, meter, add_splits);
    };
    const Steps alone = threads_ > 1 ? tuning::steps_before_sharing : max_u64;
    return !meter.within(alone, [&] { walk_on(1); }) && walk_on(threads_);
  });
}

/// Every pile of a game of powers can be emptied, by ones if need be.
Count Window::search(Pile pile, Count floor, Meter& meter) {
  Question question{.pile = pile, .floor = floor};
  return search_.answer(question, meter).value_or(0).value_or(0);
}

bool Window::search_open_piles(Pile first, Count floor, std::uint64_t max_steps, Meter& meter) {
  searched_.clear();
  const std::vector<std::size_t> open = planes_.open_piles();
  if (open.size() > tuning::most_searched_piles) return false;
  const std::uint64_t before = meter.steps();
  for (const std::size_t offset : open) {
    searched_.emplace_back(offset, search(first + offset, floor, meter));
    const std::uint64_t projected = (meter.steps() - before) / searched_.size() * open.size();
    if (searched_.size() > tuning::few_open_piles && projected > max_steps) return false;
  }
  return true;
}

}  // namespace stones::detail
