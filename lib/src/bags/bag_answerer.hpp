#pragma once

#include "bags/listed_parts.hpp"
#include "bags/ways_table.hpp"
#include "counts/counter.hpp"
#include "engines/common/block_maker.hpp"

namespace stones::detail {

/// Answers for a lone player whose parts are listed, by questions about lightest bags. The fewest
/// moves weigh 1 each and the most -1; a cost is a weight, and the greatest cost the least of the
/// opposites.
class BagAnswerer final : public CountingAnswerer {
 public:
  /// The set must have PartTerms, and outlive it. Throws InputError if the question has no meaning
  /// for the set.
  BagAnswerer(const MoveSet& set, const Question& asked, const Limits& chosen,
              MemoryBudget& memory);

  std::optional<Reached> reach(Signed pile, Side side, Meter& meter) override;
  Answer answer(Signed pile, Side side, Meter& meter) override;
  RangeTurn start_range() override;
  void for_each_play(Reached reached, bool all, Meter& meter,
                     const std::function<void(Play)>& visit) override;

  LastPile last_possible(Count answer, Meter& meter) override;
  std::optional<LastPile> last_impossible(Steps allowance, Meter& meter) override;
  [[nodiscard]] std::pair<Wide, Wide> closing_run() const override;

  std::vector<CountOffer> count_offers(CountedPiles piles, const Arithmetic& arithmetic) override;
  CountCells count_by(std::string_view method, CountedPiles piles,
                      const Arithmetic& arithmetic) override;
  CountCells count_by_listing(CountedPiles one, const Arithmetic& arithmetic) override;

 private:
  using Weights = ListedParts::Weights;
  using VisitUses = std::function<bool(const Uses&)>;

  /// A lightest bag, and its length if the question has lengths.
  struct Found {
    Best best;
    std::optional<Count> moves{};
  };

  /// Lists as many parts as it takes to be sure.
  std::optional<Found> find(Signed pile, Side side, Meter& meter);
  [[nodiscard]] Signed first_guess_at_given_back(Meter& meter);
  std::optional<Found> find_among_listed(Signed pile, Side side, Meter& meter);
  std::optional<Best> find_of_any_length(Goal goal, Side side, Meter& meter);

  /// The most that the negative takes add up to in any play.
  [[nodiscard]] Signed given_back() const;

  /// No play that would beat this one, or stand where none was found, has a larger take.
  [[nodiscard]] Signed largest_useful_take(const std::optional<Found>& found, Signed pile,
                                           Side side) const;

  /// Calls visit(moves) for each of the question's lengths that may have a play with the goal's
  /// totals, rising from `from`, while it returns true.
  void for_each_length(const Goal& goal, Meter& meter, const std::function<bool(Count)>& visit,
                       Count from = 0);

  /// Visits the bags for the goal while `visit` returns true, and returns whether it always did.
  bool walk(Weights weights, const Goal& goal, Meter& meter, const VisitUses& visit);

  /// Visits the best plays by rising length, and then in descending order.
  void walk_in_order(Signed total, const Found& found, Meter& meter, const VisitUses& visit);

  /// Whether the question's lengths may rule out a play whose total is in low..high.
  [[nodiscard]] bool lengths_bind(Signed low, Signed high) const;

  /// With costs: the shortest of the best plays of any length, if the question allows its length.
  std::optional<Found> find_if_long_enough(const Goal& goal, Side side, Meter& meter);

  /// Weights by which a cost outranks any length.
  [[nodiscard]] Weights fewest_first() const;

  void fill_blocks(BlockMaker& blocks, Pile last, Meter& meter);
  bool has_gaps_for_ever(Meter& meter);

  void require_end_of_plays(bool of_every_cost) const;
  void list_for_all_plays(Signed total, Meter& meter);

  /// By the counts of games, if one has just these plays.
  std::optional<CountCells> count_as_game(Reached pile, const Arithmetic& arithmetic);

  /// Nothing if such a table cannot tell these plays from the others.
  std::optional<WaysTable> ways_table_for(CountedPiles piles, Meter& meter);

  /// Whether plays of every weight count, and not only the lightest.
  [[nodiscard]] bool counts_all() const;

  [[nodiscard]] Count answer_of(const Found& found) const;

  /// Whether a play can be made ever longer, by takes that add up to 0.
  [[nodiscard]] bool can_circle() const {
    return listed_.rises() && listed_.falls() && longest_length() == max_u64;
  }

  /// Whether a play can be made ever longer by takes of 0.
  [[nodiscard]] bool can_idle() const { return listed_.stays() && longest_length() == max_u64; }
  [[nodiscard]] Count longest_length() const { return question.lengths.back().most; }

  BagTools tools_{limits, budget};
  ListedParts listed_;
  Pile largest_take_;
  bool has_costs_;
  bool has_lengths_;  // Whether it leaves some lengths out.
  Weights weights_;   // Those whose least is the answer, but for its sign.

  bool needs_nearest_ = true;
  std::optional<Goal> open_goal_;  // If the latest reach() ended with one.
  std::optional<std::pair<Signed, std::optional<Found>>> latest_;
};

}  // namespace stones::detail
