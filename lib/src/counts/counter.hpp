#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "choice/chooser.hpp"
#include "counts/count_method.hpp"

namespace stones::detail {

std::span<const CountMethod* const> all_count_methods();

/// Counts the plays that the chooser's question is about. As the chooser does with searches and
/// tables, it lists plays until that has cost a share of the cheapest method whose cost is known,
/// and then uses that.
class Counter {
 public:
  using Visit = std::function<void(const Match&, std::string_view count)>;

  /// A test passes a part of the methods to force one.
  Counter(Chooser& chooser, Meter& meter,
          std::span<const CountMethod* const> methods = all_count_methods());

  /// Visits these piles, which ascend and come with their answers.
  void count(std::span<const Match> piles, const Visit& visit);

  void count_range(Pile first, Pile last, const Visit& visit);

 private:
  struct Offer {
    const CountMethod* method = nullptr;
    double steps = 0;
    double cells = 0;
    double growth = 0;
  };

  [[nodiscard]] CountTask task_for(std::span<const Match> piles) const {
    return {chooser_.context(), arithmetic_, ordered_, piles};
  }

  /// Of the methods that fit the limits and have not failed.
  [[nodiscard]] Offer cheapest(std::span<const Match> piles) const;

  /// What keeps the offer from counting the pile, if the limits were `leeway` times as high.
  [[nodiscard]] std::optional<LimitError::Cause> obstacle(const Offer& offer, const Match& pile,
                                                          double leeway) const;

  /// Whether neither the offer nor a listing can be expected to end within the limits.
  [[nodiscard]] bool seems_out_of_reach(const Offer& offer, const Match& pile) const;
  [[noreturn]] void refuse(const Offer& offer, const Match& pile) const;

  /// Returns false if the counts do not fit in memory.
  bool count_by(const Offer& offer, std::span<const Match> piles, const Visit& visit);
  std::optional<CountCells> list_within(Steps allowance, const Match& pile, bool is_last_resort);
  void count_one(const Match& pile, const Visit& visit);
  void hand_over(std::span<const Match> piles, const CountCells& counts, const Visit& visit);

  Chooser& chooser_;
  bool ordered_;
  Arithmetic arithmetic_;
  std::span<const CountMethod* const> methods_;
  std::vector<std::pair<const CountMethod*, Pile>> too_large_;  // Where each has run out of memory.
  std::string text_;
};

}  // namespace stones::detail
