#include "duels/duel_answerer.hpp"

#include <map>

#include "duels/proved_period.hpp"
#include "engines/common/block_maker.hpp"
#include "plays/tallies.hpp"
#include "rules/terms.hpp"

namespace stones::detail {
namespace {

using Duel = Question::Duel;

Game checked_for_duel(const Game& game, const Question& question) {
  if (game.players() > 2) throw InputError("who wins is a question for two players");
  if (question != Question{.duel = question.duel}) {
    throw InputError("who wins does not go with lengths, greedy, counts or nearest totals");
  }
  const MoveSet& first = game.moves(0);
  const MoveSet& second = game.moves(game.players() - 1);
  if (first.has_negatives() || first.has_costs() || first.has_zero() || first.has_supplies() ||
      second.has_supplies()) {
    throw InputError("who wins does not go with supplies, negative takes, costs or a take of 0");
  }
  if (same_takes(first, second)) return Game({first});
  if (question.duel == Duel::nim_value) {
    throw InputError("a nim value needs one set for both players; give one --moves");
  }
  return game;
}

/// The last of the takes that follow `take` without a gap.
Pile end_of_run(const MoveSet& set, Pile take) {
  for (const SuppliedFamily& dense : Terms::of(set).dense) {
    const Family& family = *dense.family;
    if (family.degree() == 1 && family.step() == 1 && family.smallest_from(take) == take) {
      return family.largest_up_to(max_u64);
    }
  }
  const Span* const span = span_at(set, take);
  return span != nullptr ? span->high : take;
}

}  // namespace

DuelAnswerer::DuelAnswerer(const Game& game, const Question& asked, const Limits& chosen,
                           MemoryBudget& memory)
    : Answerer(asked, chosen, memory), divided_(DividedGame::of(checked_for_duel(game, asked))) {
  const Pile most = set_of(0).largest_up_to(max_u64).value_or(0);
  if (!is_endless(set_of(0)) && !is_endless(set_of(1))) {
    largest_take_ = std::max(most, set_of(1).largest_up_to(max_u64).value_or(0));
  }
  const Pile least = smallest_from(set_of(0), 1).value_or(0);
  if (divided_.game.players() > 1 || most == 0) return;
  const Pile run = end_of_run(set_of(0), least);
  if (run >= most || (set_of(0).contains(run + 1) && end_of_run(set_of(0), run + 1) >= most)) {
    range_ = {least, most};
  }
}

void DuelAnswerer::sieve_up_to(Pile units, Pile horizon, Meter& meter) {
  if (proved_ || (sieve_ && units < sieve_->end())) return;
  const Meter::Booking booking(meter, "loss sieve");
  // A pile takes at least two bits, in vectors that may be copied as they grow.
  const Pile capacity = clamp_to_u64(Wide{budget.limit()} * 4);
  if (std::min(units, largest_take_.value_or(max_u64)) > capacity) {
    throw LimitError(
        units >> 42 == 0 ? LimitError::Cause::memory : LimitError::Cause::overflow,
        "out of reach: who wins needs every smaller pile, unless a few small takes give a period");
  }
  std::optional<LossSieve> own = std::exchange(sieve_, std::nullopt);  // A limit may spoil it.
  if (!own) own.emplace(divided_.game, question.duel, budget), next_look_ = 0;
  while (!proved_ && units >= own->end()) {
    own->add_block(meter);
    // To look for a period costs a few times as much as the sieve so far. That pays while it is
    // small, if it has far to go, or if memory runs short.
    const bool pays = own->end() <= std::max<Pile>(horizon / 64, 1 << 18) ||
                      budget.available() < budget.limit() / 8 * 7;
    if (!largest_take_ || own->end() < next_look_ || !pays) continue;
    proved_ = proved_period(*own, *largest_take_, meter);
    next_look_ = 2 * own->end();
  }
  sieve_.emplace(std::move(*own));
}

/// Under one range a..b, the first a piles have the value 0, the next a have 1, and so on until
/// the zeros are out of reach, at a + b. If the last move loses, the ones are the losses.
Count DuelAnswerer::value_at(Pile units, std::size_t mover, Meter& meter) {
  if (range_) {
    const Count value = static_cast<Pile>(units % range_->period()) / range_->least;
    return asks_for_values() ? value : value == (question.duel == Duel::last_loses ? 1 : 0) ? 1 : 0;
  }
  sieve_up_to(units, units, meter);
  if (units >= sieve_->end()) units = proved_->first + (units - proved_->first) % proved_->length;
  const std::uint32_t state = sieve_->state_at(units);
  return asks_for_values() ? state : state >> mover % divided_.game.players() & 1;
}

bool DuelAnswerer::loses(Pile units, std::size_t mover, Meter& meter) {
  meter.tick(5);
  return (value_at(units, mover, meter) == 0) == asks_for_values();
}

std::optional<Reached> DuelAnswerer::reach(Signed pile, Side /*side*/, Meter& meter) {
  if (pile < 0) throw InputError("who wins is a question about piles from 0");
  return Reached{pile, value_at(static_cast<Pile>(pile) / divided_.unit, 0, meter)};
}

Wide DuelAnswerer::end_of_same(Pile pile, Count value) const {
  const Pile units = pile / divided_.unit;
  Wide length = 1;
  if (range_) {
    // Beyond the first two values, the mover wins all the rest of a period.
    const Wide place = units % range_->period();
    const bool wins_the_rest = !asks_for_values() && value == 0 && place >= range_->least;
    length = std::min(wins_the_rest ? max_u64 : range_->least - place % range_->least,
                      range_->period() - place);
  }
  return std::min(units + length, Wide{1} << 64) * divided_.unit - 1;
}

Pile DuelAnswerer::report_census(const Stretch& stretch, Wide period, Meter& meter,
                                 const Deliver& deliver) {
  const Wide piles = Wide{stretch.last - stretch.first} + 1;
  const Wide rounds = std::max<Wide>(piles / period, 1);
  const Wide last = stretch.first + std::min(piles, period) - 1;
  std::pmr::map<Count, CensusRow> rows(&budget);
  for (Wide pile = stretch.first, end = 0; pile <= last; pile = end + 1, meter.tick(8)) {
    const Count value = value_at(static_cast<Pile>(pile) / divided_.unit, 0, meter);
    end = std::min(end_of_same(static_cast<Pile>(pile), value), last);
    CensusRow& row =
        rows.try_emplace(value, CensusRow{value, 0, static_cast<Pile>(pile)}).first->second;
    row.piles = checked(row.piles + (end - pile + 1) * rounds);
  }
  std::pmr::vector<CensusRow> all(&budget);
  for (const auto& entry : rows) all.push_back(entry.second);
  const auto done = static_cast<Pile>(stretch.first + rounds * std::min(piles, period) - 1);
  deliver({done, std::span<const CensusRow>(all)});
  return done;
}

Pile DuelAnswerer::report_matches(const Stretch& stretch, Wide period, Meter& meter,
                                  const Deliver& deliver) {
  constexpr std::size_t most_matches = 1 << 12;
  std::vector<Match> matches;
  Wide next = stretch.first;
  // Each report comes soon after its first match. If a whole period has none, no later pile has.
  for (Steps looks = 0; next <= stretch.last &&
                        (matches.empty() || (matches.size() < most_matches && ++looks < 1 << 16));
       meter.tick(8)) {
    const auto pile = static_cast<Pile>(next);
    const Count value = value_at(pile / divided_.unit, 0, meter);
    if (stretch.wanted.holds(value)) matches.push_back({pile, value});
    next = (stretch.wanted.holds(value) ? next : end_of_same(pile, value)) + 1;
    if (matches.empty() && next - stretch.first >= period) next = Wide{stretch.last} + 1;
  }
  const auto done = static_cast<Pile>(std::min<Wide>(next - 1, stretch.last));
  deliver({done, std::span<const Match>(matches)});
  return done;
}

RangeTurn DuelAnswerer::start_range() {
  return [this](const Stretch& stretch, Meter& meter,
                const Deliver& deliver) -> std::optional<Pile> {
    const Pile last = last_within(stretch.first, 1 << 16, stretch.last);
    if (!range_) sieve_up_to(last / divided_.unit, stretch.last / divided_.unit, meter);
    if (stretch.need != Stretch::Need::answers &&
        (range_ || (proved_ && stretch.first / divided_.unit >= proved_->first))) {
      const Wide period =
          std::min(range_ ? range_->period() : proved_->length, Wide{1} << 64) * divided_.unit;
      return stretch.need == Stretch::Need::census
                 ? report_census(stretch, period, meter, deliver)
                 : report_matches(stretch, period, meter, deliver);
    }
    meter.tick((last - stretch.first) / 4);
    if (range_ || asks_for_values() || divided_.unit > 1 || last >= sieve_->end()) {
      return BlockMaker::run(stretch.first, meter, deliver, [&](BlockMaker& blocks) {
        while (blocks.next() <= last) {
          const Count value = value_at(static_cast<Pile>(blocks.next()) / divided_.unit, 0, meter);
          blocks.add() = value;
        }
      });
    }
    const std::uint8_t* const lost = bytes_of(sieve_->first_plane().data()) + stretch.first / 8;
    std::vector<std::uint64_t> cells(static_cast<std::size_t>(last / 8 - stretch.first / 8) + 1);
    for (std::size_t at = 0; at < cells.size(); ++at) {
      // Each byte keeps its own bit, and the sum carries that to the byte's top.
      cells[at] =
          ((lost[at] * 0x0101010101010101ULL & 0x8040201008040201) + 0x7F7F7F7F7F7F7F7F) >> 7 &
          0x0101010101010101;
    }
    deliver({last, BlockCells::wrap(stretch.first, bytes_of(cells.data()) + stretch.first % 8,
                                    static_cast<std::size_t>(last - stretch.first) + 1)});
    return last;
  };
}

std::optional<Pile> DuelAnswerer::chosen_take(Pile units, std::size_t mover, Meter& meter) {
  std::optional<Pile> take = set_of(mover).largest_up_to(units);
  if (!take || loses(units, mover, meter)) return take;
  while (!loses(units - *take, 1 - mover, meter)) {
    if (!range_) {
      take = set_of(mover).largest_up_to(*take - 1);
      continue;
    }
    const Wide first_loss = question.duel == Duel::last_loses ? range_->least : 0;
    *take -= static_cast<Pile>(
        (first_loss + range_->period() - (units - *take) % range_->period()) % range_->period());
  }
  return take;
}

void DuelAnswerer::for_each_play(Reached reached, bool /*all*/, Meter& meter,
                                 const std::function<void(Play)>& visit) {
  constexpr std::size_t most_moves = 1'000'000;
  const auto pile = static_cast<Pile>(reached.total);
  std::vector<Pile> turns;
  Pile units = pile / divided_.unit;
  while (const std::optional<Pile> take = chosen_take(units, turns.size() % 2, meter)) {
    units -= *take;
    if (turns.size() == most_moves) {
      throw LimitError(LimitError::Cause::overflow, "the play has over a million moves");
    }
    turns.push_back(*take * divided_.unit);
  }
  visit(Tallies::of_duel(pile, std::move(turns), loses(pile / divided_.unit, 0, meter) ? 1 : 0));
}

void DuelAnswerer::for_each_opening(Pile pile, Meter& meter, const Visitor<const Opening&>& visit) {
  const Pile units = pile / divided_.unit;
  for (auto take = set_of(0).largest_up_to(units); take;
       take = set_of(0).largest_up_to(*take - 1)) {
    const bool wins = loses(units - *take, 1, meter);
    const Count after = asks_for_values() ? value_at(units - *take, 1, meter) : wins ? 0 : 1;
    visit({*take * divided_.unit, pile - *take * divided_.unit, after, wins});
  }
}

Period DuelAnswerer::period(Meter& meter) {
  if (!largest_take_) {
    throw InputError(
        "a period can be proved only for finite sets; give --max-take, or a list of takes");
  }
  if (!range_) sieve_up_to(max_u64, max_u64, meter);
  if (range_ && range_->period() > max_u64 / divided_.unit) {
    throw LimitError(LimitError::Cause::overflow, "the period is above 2^64-1");
  }
  const Period least = range_ ? Period{checked(range_->period()), 0}
                              : least_period(*sieve_, *proved_, asks_for_values() ? ~0U : 1, meter);
  return {least.length == 1 ? 1 : checked(Wide{least.length} * divided_.unit),
          checked(Wide{least.first} * divided_.unit)};
}

}  // namespace stones::detail
