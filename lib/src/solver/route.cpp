#include "solver/route.hpp"

#include "engines/common/game_context.hpp"
#include "rules/part_terms.hpp"

namespace stones::detail {
namespace {

using Plays = Question::Plays;

/// If every move costs the same, the cheapest plays are the shortest and the dearest the longest.
/// That fails on a side, where a farther total may have fewer moves.
std::optional<Question> by_length_for_cost(Question question, Use use) {
  const bool has_lengths =
      with_lengths_in_order(question).lengths[0] != Selection::Range{0, max_u64};
  const bool counts_all = use == Use::count && question.counts == Question::Counts::all;
  const bool is_most = question.cost == Question::Cost::most;
  if (question.side != Side::exactly || question.plays == Plays::longest ||
      question.plays == Plays::greedy || (is_most && (has_lengths || counts_all))) {
    return std::nullopt;
  }
  // Among given lengths, the engines list and count those of them all, and not just the least.
  if (has_lengths) return use == Use::answer || counts_all ? std::optional(question) : std::nullopt;
  question.plays = counts_all ? Plays::of_lengths : is_most ? Plays::longest : Plays::shortest;
  question.lengths.assign(counts_all ? 1 : 0, {0, max_u64});
  return question;
}

}  // namespace

Route Route::of(const Game& game, const Question& question, Use use) {
  const MoveSet& set = game.moves(0);
  Route route{question};
  if (const PartTerms* const parts = PartTerms::of(set)) {
    const std::optional<Count> cost = parts->common_cost();
    const bool costs_decide = set.has_costs() && question.cost != Question::Cost::ignored;
    // No shortest play has a 0, and greedy never takes one.
    const bool may_take_zero =
        set.has_zero() &&
        (costs_decide || question.plays == Plays::longest || question.plays == Plays::of_lengths);
    // The set's terms do not add up the supplies of ranges that differ in cost.
    const bool has_true_terms = !set.has_costs() || cost || parts->groups.empty();
    const bool shows_parts =
        use >= Use::first_play && (set.has_labels() || (set.has_costs() && !cost));
    const bool tells_parts_apart =
        use == Use::count || use == Use::all_plays || (use == Use::first_play && set.has_costs());
    route.is_by_bags = set.has_negatives() || may_take_zero || !has_true_terms ||
                       (question.plays != Plays::greedy &&
                        (shows_parts || (tells_parts_apart && parts->has_equal_takes())));
    // With a larger cost, the product might overflow in the middle of a block.
    const bool has_small_cost = cost > 0 && cost < Count{1} << 32;
    if (const auto by_length = has_small_cost && costs_decide && !route.is_by_bags
                                   ? by_length_for_cost(question, use)
                                   : std::nullopt) {
      route = {*by_length, false, cost};
    } else {
      route.is_by_bags |= costs_decide;
    }
  }
  route.question.side = Side::exactly;
  return route;
}

}  // namespace stones::detail
