#include "hunts/hunt.hpp"

#include <algorithm>

#include "hunts/theorems.hpp"
#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {

bool Hunt::run(Pile first, Pile last, const Visit& visit) {
  most_needed_ = most_moves_needed(context_);
  last_possible_ = largest_total(context_, wanted_.most, meter_).bound();
  if (wanted_.impossible) {
    const Steps allowance = clamp_to_u64(Wide{last - first} * tuning::theorem_steps_per_pile);
    last_impossible_ =
        frobenius_number(context_, allowance, meter_).value_or(Horizon{0, true}).bound();
    closing_run_ = closing_run(context_);
  }
  last_seen_impossible_ = subtract_to_zero(first, 1);

  Job::Stage stage(meter_.job(), static_cast<double>(last - first) + 1);
  bool goes_on = true;
  Wide next = first;
  while (goes_on && next <= std::min<Wide>(last, last_hope(next))) {
    Wanted wanted = wanted_;
    wanted.impossible &= next <= last_impossible_;
    if (wanted.least > std::min(wanted.most, most_needed_)) wanted = {1, 0, wanted.impossible};
    const Stretch rest{static_cast<Pile>(next), clamp_to_u64(std::min<Wide>(last, last_hope(next))),
                       Stretch::Need::matches, wanted};
    // A turn ends when less is wanted, since another engine may then be the quickest.
    race_.run_turn(rest, meter_, [&, least = wanted_.least](const Report& report) {
      goes_on = hand_over(report, visit);
      stage.advance(static_cast<double>(report.last + Wide{1} - next));
      next = report.last + Wide{1};
      return goes_on && wanted_.least == least && next <= last_hope(next);
    });
  }
  return goes_on && last_hope(next) > last;
}

Wide Hunt::last_hope(Wide next) const {
  const bool wants_possible = wanted_.least <= std::min(wanted_.most, most_needed_);
  const bool has_seen_closing_run = closing_run_ > 0 && next > last_seen_impossible_ + closing_run_;
  return std::max(wants_possible ? last_possible_ : 0, has_seen_closing_run ? 0 : last_impossible_);
}

bool Hunt::hand_over(const Report& report, const Visit& visit) {
  constexpr std::size_t piece = 1 << 14;  // It bounds what waits in found_.
  if (const auto* const matches = std::get_if<std::span<const Match>>(&report.contents)) {
    for (const auto& [pile, moves] : *matches) {
      keep(pile, moves);
      if (found_.size() == piece && !hand_over_found(pile, visit)) return false;
    }
    return hand_over_found(report.last, visit);
  }
  const auto& whole = std::get<Block>(report.contents);
  for (std::size_t done = 0; done < whole.size(); done += piece) {
    const Block block = whole.slice(done, std::min(piece, whole.size() - done));
    const auto* const bytes = std::get_if<std::span<const std::uint8_t>>(&BlockCells::of(block));
    if (bytes == nullptr ||
        run_widest<LargestCell>(*bytes) >= std::min<Count>(wanted_.least, 255)) {
      block.for_each([&, wanted = wanted_](Pile pile, Answer moves) {
        if (wanted.holds(moves)) keep(pile, moves);
      });
    }
    if (!hand_over_found(block.last(), visit)) return false;
  }
  return true;
}

bool Hunt::hand_over_found(Pile looked_up_to, const Visit& visit) {
  if (!found_.empty() && !visit(found_)) return false;
  found_.clear();
  meter_.job().mark_done_up_to(looked_up_to);
  return true;
}

void Hunt::keep(Pile pile, Answer moves) {
  if (!wanted_.holds(moves)) return;
  found_.push_back({pile, moves});
  if (!moves) last_seen_impossible_ = pile;
}

}  // namespace stones::detail
