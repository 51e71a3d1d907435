#pragma once

#include "bags/part_shelf.hpp"
#include "bags/ways_table.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// A solver's question about a PartSet, put as questions about lightest bags. The fewest moves
/// weigh 1 each and the most -1; a cost is a weight, and the greatest cost the least of the
/// opposites.
class BagQuestions {
 public:
  /// Throws InputError if the question has no meaning for the set.
  BagQuestions(const PartSet& set, const Question& question, const BagTools& tools);

  std::optional<Reached> reach(Signed pile, Side side, Meter& meter);

  /// Visits the answers for first..last, while `visit` returns true.
  void for_each_block(Pile first, Pile last, Meter& meter,
                      const std::function<bool(const Block&)>& visit);

  std::optional<Bag> best_bag(Signed total, Meter& meter);
  void for_each_best_bag(Signed total, Meter& meter, const std::function<void(const Bag&)>& visit);

  /// Throws InputError if a pile may have no end of plays to count.
  void require_countable() const { require_end_of_plays(counts_all()); }

  static constexpr std::string_view counting = "count by weights";

  /// For a possible total. Those after it up to `last` may be asked for too. The digits last until
  /// the next call. The caller books the work.
  std::string_view count(Reached pile, Signed last, Meter& meter);

  /// The least take that can be added to any of the question's plays, or 0.
  [[nodiscard]] Signed closing_take() const;

  /// No play totals more; boundless if there is no such bound.
  Signed largest_total(Meter& meter);

  /// Whether it can prove that the impossible piles never end.
  bool has_gaps_for_ever(Meter& meter);

  [[nodiscard]] MemoryBudget& budget() const { return tools_.budget; }

 private:
  using Weights = PartShelf::Weights;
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

  /// The most that the negative takes add up to in any play; in one that is as good as this one.
  [[nodiscard]] Signed given_back() const;
  [[nodiscard]] Signed given_back(const std::optional<Found>& found, Signed pile, Side side) const;

  /// Calls visit(moves) for each of the question's lengths that may have a play with the goal's
  /// totals, rising, while it returns true.
  void for_each_length(const Goal& goal, Meter& meter, const std::function<bool(Count)>& visit);

  /// Visits the bags for the goal while `visit` returns true, and returns whether it always did.
  bool walk(Weights weights, const Goal& goal, Meter& meter, const VisitUses& visit);

  /// Visits the best plays by rising length, and then in descending order.
  void walk_in_order(Signed total, const Found& found, Meter& meter, const VisitUses& visit);

  void require_end_of_plays(bool of_every_cost) const;
  void list_for_all_plays(Signed total, Meter& meter);
  /// By the counts of games, if one has just these plays.
  std::optional<std::string> count_as_game(Reached pile, Meter& meter);

  void lay_out_ways(Signed total, Count last_row, Signed last);
  std::optional<CountCells> list_or_build_ways(Reached pile, Signed last,
                                               const Arithmetic& arithmetic);
  CountCells count_by_listing(Reached pile, const Arithmetic& arithmetic);

  /// The weights of the rows of a WaysTable that have the plays; none if such a table cannot tell.
  [[nodiscard]] std::vector<Selection::Range> rows_to_count(Reached pile) const;
  [[nodiscard]] bool counts_all() const;

  /// Whether the plays are the lightest of their total, and one row of a table can have them all.
  [[nodiscard]] bool counts_lightest() const;

  [[nodiscard]] Count answer_of(const Found& found) const;
  [[nodiscard]] Bag bag_of(Signed total, const Uses& uses) const;

  /// Whether a play can be made ever longer, by takes that add up to 0.
  [[nodiscard]] bool can_circle() const {
    return shelf_.rises() && shelf_.falls() && longest_length() == max_u64;
  }

  /// Whether a play can be made ever longer by takes of 0.
  [[nodiscard]] bool can_idle() const { return shelf_.stays() && longest_length() == max_u64; }
  [[nodiscard]] Count longest_length() const { return question_.lengths.back().most; }

  Question question_;  // With its lengths in order.
  BagTools tools_;
  PartShelf shelf_;
  bool has_costs_;
  bool has_lengths_;  // Whether it leaves some lengths out.
  Weights weights_;   // Those whose least is the answer, but for its sign.

  std::optional<std::pair<Signed, std::optional<Found>>> latest_;
  std::optional<WaysTable> ways_;
  Signed ways_listed_up_to_ = 0;
  Steps spent_on_listing_ = 0;
  bool has_counted_ = false;
  std::string digits_;
};

}  // namespace stones::detail
