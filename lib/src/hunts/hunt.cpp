#include "hunts/hunt.hpp"

#include <algorithm>
#include <cassert>

#include "hunts/wanted_cells.hpp"

namespace stones::detail {

bool Hunt::run(Pile first, Pile last, const Visit& visit) {
  most_needed_ = answerer_.largest_answer();
  last_possible_ = answerer_.last_possible(wanted_.most, meter_).bound();
  if (wanted_.impossible) {
    std::tie(closing_run_, closing_from_) = answerer_.closing_run();
    last_impossible_ = LastPile{0, true}.bound();
    next_ask_ = 0;
    ask_for_last_impossible(last - first);
  }
  last_seen_impossible_ = subtract_to_zero(first, 1);

  Job::Stage stage(meter_.job(), static_cast<double>(last - first) + 1);
  const RangeTurn run_turn = answerer_.start_range();
  bool goes_on = true;
  Wide next = first;
  double piles = 0;
  while (goes_on && next <= std::min<Wide>(last, last_hope(next))) {
    Wanted wanted = wanted_;
    wanted.impossible &= next <= last_impossible_;
    if (wanted.least > std::min(wanted.most, most_needed_)) wanted = {1, 0, wanted.impossible};
    Stretch rest{static_cast<Pile>(next), clamp_to_u64(std::min<Wide>(last, last_hope(next))),
                 Stretch::Need::matches, wanted};
    // The latest turn counts most, since finds often thin out.
    rest.share_wanted = finds_ / (piles + 1);
    finds_ /= 2;
    piles /= 2;
    const Steps before = meter_.steps();
    // A turn ends when clearly less is wanted, since another engine may then be the quickest.
    run_turn(rest, meter_, [&, least = wanted_.least](const Report& report) {
      assert(report.last >= next);
      goes_on = hand_over(report, visit);
      stage.advance(static_cast<double>(report.last + Wide{1} - next));
      piles += static_cast<double>(report.last + Wide{1} - next);
      next = report.last + Wide{1};
      return goes_on && wanted_.least - least <= least / 64 && next <= last_hope(next);
    });
    spent_ += meter_.steps() - before;
    if (goes_on && next <= last) ask_for_last_impossible(last - static_cast<Pile>(next));
  }
  return goes_on && last_hope(next) > last;
}

/// The next pile may end the hunt, so a theorem may cost only a few times what the piles have.
void Hunt::ask_for_last_impossible(Pile piles_left) {
  if (spent_ < next_ask_) return;
  const Wide allowance =
      std::min(Wide{piles_left} * theorem_steps_per_pile, Wide{spent_} * 2 + first_turn);
  const std::optional<LastPile> known = answerer_.last_impossible(clamp_to_u64(allowance), meter_);
  if (known) last_impossible_ = known->bound();
  next_ask_ = known ? max_u64 : 2 * spent_;
}

Wide Hunt::last_hope(Wide next) const {
  const bool wants_possible = wanted_.least <= std::min(wanted_.most, most_needed_);
  const bool has_seen_closing_run =
      closing_run_ > 0 &&
      next > std::max<Wide>(last_seen_impossible_, closing_from_) + closing_run_;
  return std::max(wants_possible ? last_possible_ : 0, has_seen_closing_run ? 0 : last_impossible_);
}

bool Hunt::hand_over(const Report& report, const Visit& visit) {
  // So many piles are looked at before their finds may be handed over, which bounds found_.
  constexpr std::size_t piece = 1 << 11;
  const auto by_pieces = [&]<class Item>(std::span<const Item> items, const auto& look_at) {
    found_.resize(std::max(found_.size(), std::min(items.size(), 2 * piece)));
    for (std::size_t done = 0; done < items.size(); done += piece) {
      const Pile last = look_at(done, items.subspan(done, std::min(piece, items.size() - done)));
      if (found_size_ >= piece && !hand_over_found(last, visit)) return false;
    }
    return hand_over_found(report.last, visit);
  };
  if (const auto* const matches = std::get_if<std::span<const Match>>(&report.contents)) {
    return by_pieces(*matches, [&](std::size_t /*done*/, std::span<const Match> some) {
      keep_up_to(std::copy_if(some.begin(), some.end(), &found_[found_size_],
                              [&](const Match& match) { return wanted_.holds(match.moves); }));
      return some.back().pile;
    });
  }
  const auto& block = std::get<Block>(report.contents);
  const auto look_at_cells = [&](std::size_t done, auto cells) {
    const Pile first = block.first() + done;
    keep_up_to(run_widest<ListWantedCells>(cells, first, wanted_, &found_[found_size_]));
    return first + (cells.size() - 1);
  };
  return std::visit([&](auto cells) { return by_pieces(cells, look_at_cells); },
                    BlockCells::of(block));
}

void Hunt::keep_up_to(const Match* end) {
  const std::span<const Match> fresh(found_.data() + found_size_, end);
  if (keeps_ == Keeps::all) {
    found_size_ += fresh.size();
    if (!wanted_.impossible) return;
    for (const Match& match : fresh) {
      if (!match.moves) last_seen_impossible_ = match.pile;
    }
    return;
  }
  for (const Match& match : fresh) {
    if (match.moves < wanted_.least) continue;
    wanted_.least = clamp_to_u64(Wide{match.moves.value_or(0)} + 1);
    found_[found_size_++] = match;
  }
}

bool Hunt::hand_over_found(Pile looked_up_to, const Visit& visit) {
  finds_ += static_cast<double>(found_size_);
  if (found_size_ > 0 && !visit({found_.data(), std::exchange(found_size_, 0)})) return false;
  meter_.job().mark_done_up_to(looked_up_to);
  return true;
}

}  // namespace stones::detail
