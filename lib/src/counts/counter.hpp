#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "choice/chooser.hpp"
#include "counts/count_method.hpp"

namespace stones::detail {

std::span<const CountMethod* const> all_count_methods();

/// Some piles, and a cell for each.
struct Counts {
  CountedPiles piles;
  const CountCells& cells;
  bool has_all_piles = false;  ///< The cells are for all piles from 0 instead.

  /// Calls visit(match, its count in decimal) for each.
  template <class Visit>
  void for_each(const Visit& visit) const {
    std::string room;
    for (std::size_t index = 0; index < piles.size(); ++index) {
      const Match pile = piles[index];
      visit(pile, pile.moves ? cells.spell(has_all_piles ? pile.pile : index, room) : "0");
      if (index % 4096 == 4095) cells.arithmetic().meter.check_limits();
    }
  }
};

/// What a solver keeps of its counts from one call to the next.
struct KeptCounts {
  std::optional<CountCells> table;  ///< For the piles from 0 to before `end`.
  Pile end = 0;
  Pile largest_asked = 0;
  double spent = 0;     ///< The steps that such a table would have saved,
  double next_try = 0;  ///< and after how many to think of one again.
};

/// Counts the plays that the chooser's question is about. As the chooser does with searches and
/// tables, it lists plays until that has cost a share of the cheapest method whose cost is known,
/// and then uses that.
class Counter {
 public:
  using Visit = std::function<void(const Counts&)>;

  Counter(Chooser& chooser, KeptCounts& kept, Meter& meter);

  /// Visits these piles, which ascend and come with their answers.
  void count(CountedPiles piles, const Visit& visit);

  /// Visits the piles in their order, which may be any. One answer may be `known` already.
  void count_list(std::span<const Pile> piles, std::optional<Match> known,
                  const std::function<void(Answer, std::string_view)>& visit);

  void count_range(Pile first, Pile last, const Visit& visit);

 private:
  struct Offer {
    const CountMethod* method = nullptr;
    double steps = 0;
    double cells = 0;
    double growth = 0;

    [[nodiscard]] double steps_for(double words) const {
      return steps * (1 + (words - 1) * growth);
    }
  };

  [[nodiscard]] CountTask task_for(CountedPiles piles) const {
    return {chooser_.context(), arithmetic_, piles};
  }

  template <class Cell>
  std::pmr::vector<Cell> answers_for(Pile first, Pile last);

  /// The kept table, if it has these piles. It is built once the earlier calls have cost as much.
  const CountCells* table_for(Pile first, Pile last);
  void keep_table(Pile last);

  /// Calls work(), whose steps a kept table would save.
  void count_without_table(std::size_t piles, const std::function<void()>& work);

  /// The leading piles that are worth counting before the others.
  [[nodiscard]] CountedPiles first_part(CountedPiles piles) const;

  /// About how many words the pile's count has.
  [[nodiscard]] double words_for(const Match& pile) const;

  /// Of the methods that fit the limits and have not failed.
  [[nodiscard]] Offer cheapest(CountedPiles piles) const;

  /// What keeps the offer from counting the pile, if the limits were `leeway` times as high.
  [[nodiscard]] std::optional<LimitError::Cause> obstacle(const Offer& offer, const Match& pile,
                                                          double leeway) const;

  /// Whether neither the offer nor a listing can be expected to end within the limits.
  [[nodiscard]] bool seems_out_of_reach(const Offer& offer, const Match& pile) const;
  [[noreturn]] void refuse(const Offer& offer, const Match& pile) const;

  /// Returns false if the counts do not fit in memory.
  bool count_by(const Offer& offer, CountedPiles piles, const Visit& visit);
  std::optional<CountCells> list_within(Steps allowance, const Match& pile, bool is_last_resort);
  void count_one(const Match& pile, const Visit& visit);

  Chooser& chooser_;
  bool ordered_;
  Arithmetic arithmetic_;
  KeptCounts& kept_;
  std::vector<std::pair<const CountMethod*, Pile>> too_large_;  // Where each has run out of memory.
};

}  // namespace stones::detail
