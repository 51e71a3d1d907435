#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "choice/answerer.hpp"
#include "counts/count_method.hpp"

namespace stones::detail {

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

struct CountOffer {
  std::string_view method;
  CountMethod::Price price;
};

/// An answerer that can also count its question's plays. Counter chooses among the ways to.
class CountingAnswerer : public Answerer {
 public:
  using Answerer::Answerer;

  /// The methods of known cost that serve these piles.
  virtual std::vector<CountOffer> count_offers(CountedPiles piles,
                                               const Arithmetic& arithmetic) = 0;

  /// One cell for each pile. That of an impossible pile may hold anything.
  virtual CountCells count_by(std::string_view method, CountedPiles piles,
                              const Arithmetic& arithmetic) = 0;

  /// For one possible pile, at a cost that is not known beforehand.
  virtual CountCells count_by_listing(CountedPiles pile, const Arithmetic& arithmetic) = 0;

  /// Low guesses at the bits of the pile's count, and of the number of plays that a listing visits.
  [[nodiscard]] virtual double bits_of_count(const Match& /*pile*/) const { return 0; }
  [[nodiscard]] virtual double bits_to_list(const Match& /*pile*/) const { return 0; }

  /// Whether no answer is above its pile.
  [[nodiscard]] virtual bool has_small_answers() const { return false; }

  /// What is kept from one call to the next.
  struct {
    std::optional<CountCells> table;  ///< For the piles from 0 to before `end`.
    Pile end = 0;
    Pile largest_asked = 0;
    double spent = 0;     ///< The steps that such a table would have saved,
    double next_try = 0;  ///< and after how many to think of one again.
  } kept;
};

/// Throws InputError if the answerer's question has no plays to count.
CountingAnswerer& as_counting(Answerer& answerer);

/// Counts the plays that an answerer's question is about. Listing them is in a Race with the
/// methods whose cost is known.
class Counter {
 public:
  using Visit = std::function<void(const Counts&)>;

  Counter(CountingAnswerer& answerer, Meter& meter)
      : answerer_(answerer),
        meter_(meter),
        arithmetic_{answerer.question.modulus, answerer.budget, meter} {}

  /// The count of one possible total, as a cell in the arithmetic of this counter.
  CountCells count_one(Reached reached);

  /// Visits the piles in their order, which may be any.
  void count_list(std::span<const Pile> piles,
                  const std::function<void(Answer, std::string_view)>& visit);

  void count_range(Pile first, Pile last, const Visit& visit);

 private:
  /// Visits these piles, which ascend and come with their answers.
  void count(CountedPiles piles, const Visit& visit);

  /// Calls use(piles), with their answers.
  void answer_stretch(Pile first, Pile last, const std::function<void(CountedPiles)>& use);

  /// The kept table, if it has these piles. It is built once the earlier calls have cost as much.
  const CountCells* table_for(Pile first, Pile last);
  void keep_table(Pile last);

  /// As count(). It notes the steps, which a kept table would save.
  void count_without_table(CountedPiles piles, Steps spent_before, const Visit& visit);

  /// The leading piles that are worth counting before the others.
  [[nodiscard]] CountedPiles first_part(CountedPiles piles) const;

  /// Those that fit the memory and have not failed, cheapest first. Their prices allow for the size
  /// of the counts, where that matters.
  [[nodiscard]] std::vector<CountOffer> offers_for(CountedPiles piles) const;

  /// What keeps the first offer from counting the pile, if the limits were `leeway` times as high.
  [[nodiscard]] std::optional<LimitError::Cause> obstacle(std::span<const CountOffer> offers,
                                                          Pile pile, double leeway) const;

  /// Whether neither an offer nor a listing can be expected to end within the limits.
  [[nodiscard]] bool seems_out_of_reach(std::span<const CountOffer> offers,
                                        const Match& pile) const;
  [[noreturn]] void refuse(std::span<const CountOffer> offers, const Match& pile) const;

  std::optional<CountCells> list_within(Steps allowance, CountedPiles pile, bool is_last_resort);

  CountingAnswerer& answerer_;
  Meter& meter_;
  Arithmetic arithmetic_;
  std::vector<std::pair<std::string_view, Pile>> too_large_;  // Where each has run out of memory.
};

}  // namespace stones::detail
