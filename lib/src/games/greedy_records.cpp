// GameAnswerer: the records, where greedy's moves are the answers.
#include <algorithm>

#include "engines/coins/canonical.hpp"
#include "games/game_answerer.hpp"
#include "rules/greedy.hpp"

namespace stones::detail {
namespace {

/// The records of greedy, for one set that has 1, with no scan. Greedy makes a take t first on the
/// piles up to the next take, and then goes on as for the rest. So the first pile that needs k
/// moves is the first that needs k - 1, plus the smallest take whose gap to the next exceeds that.
class GreedyRecords {
 public:
  /// It has no use for piles above `last`, and gives `beyond` for them.
  GreedyRecords(const MoveSet& set, Pile last, Meter& meter)
      : set_(set), last_(last), meter_(meter) {}

  static constexpr Wide beyond = Wide{1} << 65;

  /// The first pile from `low` on that needs at least `moves`.
  Wide first_from(Pile low, Count moves) {
    const Wide from_zero = first_needing(moves);
    if (from_zero >= low) return from_zero;
    const Pile take = set_.largest_up_to(low).value_or(1);
    const Count times = low / take;
    const Wide near = Wide{times} * take + first_from(low % take, subtract_to_zero(moves, times));
    const Wide next = take + gap_after(take);
    if (near < next || next > last_) return near < next ? near : beyond;
    const Wide rest = first_needing(subtract_to_zero(moves, 1));
    return take_with_gap_above(static_cast<Pile>(next), rest) + rest;
  }

 private:
  /// From `moves` moves and that `record` on, each further record adds `take`, up to `last_moves`.
  struct Run {
    Count moves;
    Wide record;
    Wide take;
    Count last_moves;
  };

  [[nodiscard]] Wide gap_after(Pile take) const {
    const std::optional<Pile> next = take == max_u64 ? std::nullopt : smallest_from(set_, take + 1);
    return next ? *next - take : beyond;
  }

  Wide take_with_gap_above(Pile take, Wide gap) {
    const Terms& terms = Terms::of(set_);
    while (take <= last_ && gap <= last_ && gap_after(take) <= gap) {
      meter_.tick(50);
      if (terms.dense.size() == 1 && terms.dense[0].family->has_rising_gaps() &&
          (terms.spans.empty() || take > terms.spans.back().high)) {
        const auto is_too_close = [&](Pile pile) {
          return gap_after(set_.largest_up_to(pile).value_or(1)) <= gap;
        };
        take = set_.largest_up_to(last_where(take, max_u64, is_too_close)).value_or(1);
      }
      take += static_cast<Pile>(gap_after(take));
      // Within a range, each gap is 1.
      if (const Span* const span = span_at(set_, take)) {
        take = std::min(span->high, Terms::max_take(set_));
      }
    }
    return take <= last_ && gap <= last_ ? take : beyond;
  }

  Wide first_needing(Count moves) {
    const auto record_of = [](const Run& run, Count length) {
      return run.take == beyond && length > run.moves
                 ? beyond
                 : std::min(run.record + run.take * (length - run.moves), beyond);
    };
    while (runs_.back().last_moves < moves) {
      const Run previous = runs_.back();
      const Wide record = record_of(previous, previous.last_moves);
      const Wide take = take_with_gap_above(static_cast<Pile>(previous.take), record);
      const Wide times =
          take == beyond ? max_u64 : divide_up(gap_after(static_cast<Pile>(take)) - record, take);
      runs_.push_back(
          {previous.last_moves, record, take, clamp_to_u64(previous.last_moves + times)});
    }
    return record_of(*std::partition_point(runs_.begin(), runs_.end(),
                                           [&](const Run& run) { return run.last_moves < moves; }),
                     moves);
  }

  const MoveSet& set_;
  Pile last_;
  Meter& meter_;
  std::vector<Run> runs_{{0, 0, 1, 0}};
};

bool is_greedy_the_answer(GameContext& context, Pile last, Meter& meter) {
  if (context.aim == Aim::greedy) {
    return context.is_one_set() && has_ones(context) && !context.supplies.may_bind(last);
  }
  const std::optional<Wide> failure =
      context.aim == Aim::shortest ? first_greedy_failure(context, meter) : std::nullopt;
  return failure == 0 || failure > last;
}

}  // namespace

bool GameAnswerer::list_records(Pile first, Pile last, Meter& meter, const VisitRecords& visit) {
  if (!is_greedy_the_answer(context_, last, meter)) return false;
  const Game& game = context_.game;
  // Records that need no scan go out together, so many at most, or those of some milliseconds.
  constexpr std::size_t records_per_batch = 1024;
  constexpr Steps steps_per_record_batch = 1'000'000;
  GreedyRecords records(game.moves(0), last, meter);
  std::vector<Match> found;
  Wide low = first;
  Count least = 0;
  const auto find_next = [&] {
    const Wide next = least == 0 ? low : records.first_from(static_cast<Pile>(low), least);
    if (next <= last) {
      const Count moves = count_greedy_moves(game, static_cast<Pile>(next), meter).value_or(0);
      found.push_back({static_cast<Pile>(next), moves});
      least = moves + 1;
    }
    low = next + 1;
  };
  while (low <= last) {
    found.clear();
    find_next();
    if (found.empty()) break;
    // Those that follow at once go out with it.
    meter.within(steps_per_record_batch, [&] {
      while (low <= last && found.size() < records_per_batch) find_next();
    });
    const Pile looked_up_to = found.back().pile;
    visit(found);
    meter.job().mark_done_up_to(looked_up_to);
  }
  return true;
}

}  // namespace stones::detail
