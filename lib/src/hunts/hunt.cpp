#include "hunts/hunt.hpp"

#include <algorithm>
#include <bit>

#include "hunts/theorems.hpp"
#include "hunts/totals.hpp"
#include "merge_equal.hpp"
#include "pipeline.hpp"
#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"
#include "solver/many_piles.hpp"

namespace stones::detail {

void Hunt::run(Pile first, Pile last) {
  const Count most_needed = most_moves_needed(shop_);
  const Pile last_possible = clamp_to_u64(largest_total(shop_.game, wanted_.most, meter_).pile);
  Pile last_impossible = 0;
  if (wanted_.impossible) {
    const Steps allowance = clamp_to_u64(Wide{last - first} * tuning::theorem_steps_per_pile);
    const std::optional<Horizon> horizon = frobenius_number(shop_, allowance, meter_);
    last_impossible = horizon && !horizon->is_endless ? clamp_to_u64(horizon->pile) : max_u64;
  }
  const Wide round = smallest_round(shop_.game);
  last_seen_impossible_ = subtract_to_zero(first, 1);

  Job::Stage stage(meter_.job(), static_cast<double>(last - first) + 1);
  try {
    while (true) {
      // After so many possible piles in a row, one more round empties each later one.
      if (round > 0 && first > last_seen_impossible_ + round) last_impossible = 0;
      const bool wants_possible = wanted_.least <= std::min(wanted_.most, most_needed);
      const Pile end =
          std::min(last, std::max(wants_possible ? last_possible : 0, last_impossible));
      if (first > end) return;
      const bool wants_impossible = wanted_.impossible && first <= last_impossible;
      std::optional<Pile> done = wants_impossible ? std::nullopt : list_short_plays(first, end);
      if (!done) done = sieve(first, end);
      if (!done) done = scan_a_stretch(first, end);
      if (done == last) return;
      stage.advance(static_cast<double>(*done - first) + 1);
      meter_.check();
      first = *done + 1;
    }
  } catch (const Stopped&) {
    return;
  }
}

/// Every play up to the wanted length is listed, so the shortest for a total is its answer.
std::optional<Pile> Hunt::list_short_plays(Pile first, Pile last) {
  if (first == 0) return std::nullopt;
  const Wide round = largest_round(shop_.game, last);
  Pile smallest = max_u64;
  for (std::size_t player = 0; player < shop_.game.players(); ++player) {
    smallest = std::min(smallest, smallest_from(shop_.game.moves(player), 1).value_or(max_u64));
  }
  const auto fewest =
      static_cast<Count>((first - 1) / std::max<Wide>(round, 1)) * shop_.game.players() + 1;

  Totals totals(shop_.game, meter_);
  std::pmr::vector<std::pair<Pile, Count>> plays(&shop_.budget);
  for (; listing_length_ >= tuning::shortest_listing; listing_length_ /= 4) {
    const Pile end = last_within(first, listing_length_, last);
    const double worth = static_cast<double>(end - first + 1) * std::max(scan_steps_per_pile_, 2.0);
    const Steps most = std::min(tuning::longest_listing, shop_.budget.available() / 4);
    const Steps allowance = static_cast<Steps>(std::min(worth, static_cast<double>(most)));
    const Steps before = meter_.steps();
    plays.clear();
    const bool listed = meter_.within(allowance, [&] {
      for (Count moves = fewest; moves - 1 < std::min(wanted_.most, end / smallest); ++moves) {
        totals.list(moves, first, end,
                    [&](Pile total) { return plays.emplace_back(total, moves), true; });
      }
    });
    if (!listed && allowance < most) break;
    if (!listed) continue;
    if (meter_.steps() - before < most / 4) {
      listing_length_ = clamp_to_u64(Wide{listing_length_} * 2);
    }
    merge_equal(
        plays, [](const auto& play) { return play.first; },
        [](auto& best, const auto& play) { best.second = std::min(best.second, play.second); });
    for (const auto& [pile, moves] : plays) keep(pile, moves);
    hand_over(end);
    return end;
  }
  // Plays thin out as piles grow, so a later try may succeed.
  listing_length_ =
      std::max(std::min(scan_length_, tuning::longest_listing / 16), tuning::shortest_listing);
  return std::nullopt;
}

/// A sieve is worth a little of what a scan of the rest would cost, or as long as the hunt has
/// taken.
void Hunt::upgrade_sieve(Pile first, Pile last) {
  const Pile least = sieve_ ? 4 * sieve_->size() : tuning::smallest_sieve;
  const double worth =
      std::max(steps_in(Clock::now() - start_),
               std::min(static_cast<double>(last - first) / 8, tuning::dearest_early_sieve));
  const Pile bytes_per_eight = shop_.game.players() * ThresholdSieve::counts_kept +
                               (shop_.powers ? 2 : 16 * shop_.game.players());
  Pile size = std::bit_floor(std::min(
      {first, (last - first) / 8, largest_sieve_, shop_.budget.limit() / bytes_per_eight * 8}));
  for (; size >= least; size /= 2) {
    const auto price =
        shop_.powers ? size / 2 : chooser_.range_price(size, 2 * size).value_or(max_u64);
    if (static_cast<double>(std::max(price, size / 2)) *
            static_cast<double>(shop_.game.players()) <=
        worth) {
      break;
    }
  }
  if (size < least) return;
  const bool fits = fits_in_memory([&] {
    sieve_.reset();
    sieve_.emplace(shop_, size, meter_);
  });
  if (!fits) largest_sieve_ = size / 2;
}

std::optional<Pile> Hunt::sieve(Pile first, Pile last) {
  const bool only_impossible = wanted_.least > wanted_.most;
  if (shop_.supplies.may_bind(last) || (wanted_.least < 3 && !only_impossible)) return std::nullopt;
  if (std::exchange(sieve_failed_, false)) return std::nullopt;
  upgrade_sieve(first, last);
  if (!sieve_) return std::nullopt;
  if (!verifier_) verifier_.emplace(shop_.game, shop_.limits, shop_.budget);
  const Count moves = only_impossible ? 254 : wanted_.least - 1;
  const Pile size = sieve_->block_size();
  last = last_within(first, std::min(first, size * tuning::sieve_blocks_at_once), last);

  // Without windows, a scan would search the survivors too, and all the other piles besides.
  const std::size_t most_survivors = size / (shop_.powers ? tuning::piles_per_survivor : 32);
  const unsigned threads = shop_.threads;
  std::vector<ThresholdSieve::Survivors> scratch(threads);
  std::vector<std::optional<std::vector<Match>>> results(32 * std::size_t{threads});
  const auto first_of = [&](const Task& task) { return first + task.index * size; };
  const auto last_of = [&](const Task& task) { return last_within(first_of(task), size, last); };
  const auto compute = [&, clock = meter_](const Task& task) {
    Meter meter = clock.fork(task.abandoned);
    const auto piles = sieve_->candidates(first_of(task), last_of(task), moves, most_survivors,
                                          scratch[task.worker], meter);
    auto& matches = results[task.slot] = std::nullopt;
    if (!piles) return;
    matches.emplace();
    for (const Pile pile : *piles) {
      Question question{pile};
      const std::optional<Answer> answer =
          verifier_->search(question, task.worker, std::nullopt, meter);
      if (!answer) return matches.reset();
      matches->push_back({pile, *answer});
    }
  };

  struct StartAfresh {};
  std::size_t dense_blocks = 0;
  Pile done = 0;
  try {
    run_pipeline({(last - first) / size + 1, threads, results.size()}, compute,
                 [&, least = wanted_.least](const Task& task) {
                   done = last_of(task);
                   if (results[task.slot]) {
                     for (const Match& match : *results[task.slot]) keep(match.pile, match.moves);
                     hand_over(done);
                   } else {
                     scan(first_of(task), done);
                     sieve_failed_ = ++dense_blocks > 2 + task.index / 2;
                   }
                   if (sieve_failed_ || wanted_.least != least) throw StartAfresh{};
                 });
  } catch (const StartAfresh&) {
    return done;
  }
  return done;
}

/// Stretches grow while they are quick, since windows and threads want long ones.
Pile Hunt::scan_a_stretch(Pile first, Pile last) {
  last = last_within(first, scan_length_, last);
  const Clock::time_point start = Clock::now();
  scan(first, last);
  const double steps = steps_in(Clock::now() - start);
  scan_steps_per_pile_ = steps / static_cast<double>(scan_length_);
  const bool windows_want_more = shop_.powers && scan_length_ < tuning::largest_window;
  if (steps < tuning::longest_scan || windows_want_more) {
    scan_length_ = std::min(4 * scan_length_, Pile{1} << 32);
  }
  return last;
}

void Hunt::scan(Pile first, Pile last) {
  answer_range(chooser_, first, last, meter_, [&](const Block& whole) {
    constexpr std::size_t piece = 1 << 14;  // It bounds what waits in found_.
    for (std::size_t done = 0; done < whole.size(); done += piece) {
      const Block block = whole.slice(done, std::min(piece, whole.size() - done));
      const auto* const bytes = std::get_if<std::span<const std::uint8_t>>(&BlockCells::of(block));
      if (bytes != nullptr &&
          run_widest<LargestCell>(*bytes) < std::min<Count>(wanted_.least, 255)) {
        hand_over(block.last());
        continue;
      }
      block.for_each([&, wanted = wanted_](Pile pile, Answer moves) {
        if (wanted.holds(moves)) keep(pile, moves);
      });
      hand_over(block.last());
    }
  });
}

void Hunt::keep(Pile pile, Answer moves) {
  if (!wanted_.holds(moves)) return;
  found_.push_back({pile, moves});
  if (!moves) last_seen_impossible_ = pile;
}

void Hunt::hand_over(Pile looked_up_to) {
  if (!found_.empty() && !visit_(found_)) throw Stopped{};
  found_.clear();
  meter_.job().reach(looked_up_to);
}

}  // namespace stones::detail
