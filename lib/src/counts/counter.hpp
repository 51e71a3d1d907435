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

  /// Calls visit(match, its count in decimal) for each.
  template <class Visit>
  void for_each(const Visit& visit) const {
    std::string room;
    for (std::size_t index = 0; index < piles.size(); ++index) {
      const Match pile = piles[index];
      visit(pile, pile.moves ? cells.spell(index, room) : "0");
      if (index % 4096 == 4095) cells.arithmetic().meter.check_limits();
    }
  }
};

/// Counts the plays that the chooser's question is about. As the chooser does with searches and
/// tables, it lists plays until that has cost a share of the cheapest method whose cost is known,
/// and then uses that.
class Counter {
 public:
  using Visit = std::function<void(const Counts&)>;

  /// A test passes a part of the methods to force one.
  Counter(Chooser& chooser, Meter& meter,
          std::span<const CountMethod* const> methods = all_count_methods());

  /// Visits these piles, which ascend and come with their answers.
  void count(CountedPiles piles, const Visit& visit);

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

  /// Keeps the answers for first..last as Cells, and counts those piles.
  template <class Cell>
  void count_stretch(Pile first, Pile last, const Visit& visit);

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
  std::span<const CountMethod* const> methods_;
  std::vector<std::pair<const CountMethod*, Pile>> too_large_;  // Where each has run out of memory.
};

}  // namespace stones::detail
