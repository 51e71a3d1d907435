#include "solver/sides.hpp"

#include <cassert>

#include "engines/common/block_maker.hpp"

namespace stones::detail {

void SideRows::for_each(Pile first, Pile last, const VisitRow& visit) const {
  const Pile longest_stretch = counts ? 1 << 14 : 1 << 16;
  const bool looks_up = side == Side::at_least;
  const auto wins = [&](const Row& farther, const Row& own) {
    if (!own.answer || !farther.answer || best_cost == Question::Cost::ignored) return !own.answer;
    return best_cost == Question::Cost::least ? farther.answer < own.answer
                                              : farther.answer > own.answer;
  };
  std::vector<Row> own;
  std::vector<Row*> serving;
  std::optional<Row> before;
  for (Pile length = 1 << 8;; length = std::min(16 * length, longest_stretch)) {
    const Pile end = last_within(first, length, last);
    own.clear();
    Row beyond;
    try {
      exact_rows(first, end, [&](Row& row) { own.push_back(row); });
      beyond = looks_up ? row_on_the_side(end) : before ? *before : row_on_the_side(first);
    } catch (const LimitError& error) {
      // That may be the cost of a total which serves no pile, so each pile is asked about instead.
      if (error.cause() != LimitError::Cause::overflow) throw;
      own.clear();
    }
    assert(own.empty() || own.size() == end - first + 1);
    serving.resize(own.size());
    Row* held = &beyond;
    for (std::size_t done = 0; done < own.size(); ++done) {
      const std::size_t at = looks_up ? own.size() - 1 - done : done;
      serving[at] = held = wins(*held, own[at]) ? held : &own[at];
    }
    for (std::size_t at = 0; at <= end - first; ++at) {
      held = own.empty() ? &(beyond = row_on_the_side(first + at)) : serving[at];
      held->pile = first + at;
      if (!held->answer) held->total = held->pile;
      visit(*held);
    }
    if (end == last) return;
    before = *held;
    first = end + 1;
  }
}

std::optional<Reached> AnswersOfRows::reach(Signed pile, Side /*side*/, Meter& /*meter*/) {
  Answer answer;
  rows_(static_cast<Pile>(pile), static_cast<Pile>(pile), [&](Row& row) { answer = row.answer; });
  return answer ? std::optional(Reached{pile, *answer}) : std::nullopt;
}

LastPile AnswersOfRows::last_possible(Count answer, Meter& meter) {
  if (side_ == Side::at_most) return Answerer::last_possible(answer, meter);
  return {Wide{clamp_to_u64(exact_.last_possible(answer, meter).bound())} * unit_};
}

RangeTurn AnswersOfRows::start_range() {
  return [this](const Stretch& stretch, Meter& meter, const Deliver& deliver) {
    return BlockMaker::run(stretch.first, meter, deliver, [&](BlockMaker& blocks) {
      rows_(stretch.first, last_within(stretch.first, 1 << 20, stretch.last), [&](Row& row) {
        blocks.add() = row.answer;
        blocks.flush_if_due();
      });
    });
  };
}

}  // namespace stones::detail
