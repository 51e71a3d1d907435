#pragma once

#include "bags/method.hpp"
#include "choice/race.hpp"

namespace stones::detail {

/// What all bags of one solver are found with.
struct BagTools {
  const Limits& limits;
  MemoryBudget& budget;
  std::span<const BagMethodEntry> methods = all_bag_methods();  ///< A test may pass only some.
};

/// Finds the lightest bags of some items. It races the methods, and keeps what they have built.
class Lightest {
 public:
  /// The takes must fall, and no bag's weight may fall without end, unless `most_moves` is set.
  /// Then every goal must have moves, and no more than those.
  Lightest(std::vector<Item> items, std::optional<Count> most_moves, const BagTools& tools);
  Lightest(const Lightest&) = delete;
  Lightest& operator=(const Lightest&) = delete;
  ~Lightest();

  /// Throws LimitError if no method can tell.
  std::optional<Best> find(const Goal& wanted, Meter& meter);

  /// Visits the least weights of first..last, or no_bag, some at a time, while it returns true.
  using VisitWeights = std::function<bool(Signed first, std::span<const Signed> weights)>;
  void find_each(Signed first, Signed last, Meter& meter, const VisitWeights& visit);

  /// For a goal that find() has just met: its greatest bag, if the method that did has it at hand.
  /// For an open goal, it is the greatest of those with the fewest moves.
  std::optional<Uses> greatest_at_hand(const Goal& goal, Meter& meter);

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] std::optional<Count> most_moves() const { return most_moves_; }
  [[nodiscard]] const BagTools& tools() const { return tools_; }

 private:
  struct Method {
    const BagMethodEntry* entry;
    std::unique_ptr<BagMethod> state;
  };

  void make_methods(Meter& meter);

  /// The goal in units, without the totals that are plainly out of reach. It may be empty.
  [[nodiscard]] Goal narrowed(Goal goal) const;
  [[nodiscard]] Goal goal_for(const Method& method, Goal goal) const;

  [[nodiscard]] std::unique_ptr<BagMethod> make(const BagMethodEntry& entry) const;

  /// work() returns whether it has answered.
  template <class Work>
  Race::Result play_turn(Method& method, Steps allowance, Meter& meter, const Work& work);
  std::optional<Best> race(const Goal& goal, Meter& meter);

  /// Returns whether the table has these totals, within the allowance.
  bool fill_table(Signed first, Signed last, Steps allowance, Meter& meter);
  void recall(Signed first, std::span<Signed> weights) const;
  [[nodiscard]] BagTable& table() const { return static_cast<BagTable&>(*table_->state); }

  std::vector<Item> items_;
  std::optional<Count> most_moves_;
  BagTools tools_;
  std::vector<Item> divided_;
  std::vector<Item> lifted_;
  Signed unit_ = 0;
  Signed weight_of_zeros_ = 0;  // Of those that divided_ leaves out, in any lightest bag.
  Signed lift_ = 0;
  Signed lowest_ = 0;  // Of all totals, in units.
  Signed highest_ = 0;
  std::optional<std::vector<Method>> methods_;
  Method* table_ = nullptr;
  Method* winner_ = nullptr;
  Steps spent_ = 0;  // On goals that are done, which is what a table would have saved.
};

}  // namespace stones::detail
