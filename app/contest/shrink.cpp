// Source: delta debugging (Zeller and Hildebrandt 2002), and then bisection on each number.
#include "contest/shrink.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "arithmetic.hpp"

namespace stones::app {
namespace {

class Shrinker {
 public:
  using Word = TestLayout::Word;
  using Place = TestLayout::Place;

  Shrinker(Case failing, const TestLayout& layout, const std::function<bool(const Case&)>& fails)
      : best_(std::move(failing)), layout_(layout), fails_(fails) {}

  Case run() {
    tried_.insert(layout_.text_of(best_));
    for (std::string before; before != layout_.text_of(best_);) {
      before = layout_.text_of(best_);
      drop_takes();
      while (halve_together(false) || halve_together(true)) continue;
      layout_.for_each_place(best_, [&](Place place) {
        if (place.word == Word::count) return;
        lower(place, false);
        if (place.word == Word::take) lower(place, true);
      });
    }
    return best_;
  }

 private:
  [[nodiscard]] bool is_allowed(const Case& one) const {
    bool is_within = true;
    std::set<Count> takes;
    layout_.for_each_place(one, [&](Place place) {
      const Count number = TestLayout::number_at(one, place);
      is_within &= number >= layout_.drawn(place.word).least;
      if (place.word != Word::take) return;
      is_within &= !layout_.has_rising_takes || takes.empty() || *takes.rbegin() < number;
      takes.insert(number);
    });
    return is_within && (takes.size() == one.parts.size() || !layout_.draws_distinct_takes());
  }

  bool adopt_if_failing(const Case& one) {
    if (!is_allowed(one) || !tried_.insert(layout_.text_of(one)).second || !fails_(one)) {
      return false;
    }
    best_ = one;
    return true;
  }

  void drop_takes() {
    for (std::size_t size = (best_.parts.size() + 1) / 2; size > 0; size /= 2) {
      for (std::size_t first = 0; first + size <= best_.parts.size();) {
        Case fewer = best_;
        const auto start = fewer.parts.begin() + static_cast<std::ptrdiff_t>(first);
        fewer.parts.erase(start, start + static_cast<std::ptrdiff_t>(size));
        const auto lost = static_cast<Pile>(best_.parts[first].take);
        if (!adopt_if_failing(fewer) && !(size == 1 && adopt_with_lower_pile(fewer, lost))) {
          first += size;
        }
      }
    }
  }

  /// A take that every best play has can go only if the pile loses as much. A small pile may lose
  /// anything.
  bool adopt_with_lower_pile(Case fewer, Pile lost) {
    const Pile pile = std::exchange(fewer.pile, detail::subtract_to_zero(fewer.pile, lost));
    if (adopt_if_failing(fewer)) return true;
    for (fewer.pile = 0; pile <= 2 * each_tried && fewer.pile < pile; ++fewer.pile) {
      if (adopt_if_failing(fewer)) return true;
    }
    return false;
  }

  /// Halves all costs, or else the pile and all takes, since only their ratios may matter.
  bool halve_together(bool are_costs) {
    Case half = best_;
    layout_.for_each_place(half, [&](Place place) {
      const Count number = TestLayout::number_at(half, place);
      if (are_costs ? place.word == Word::cost
                    : place.word == Word::pile || place.word == Word::take) {
        layout_.set_number(half, place, number - number / 2);
      }
    });
    return adopt_if_failing(half);
  }

  /// A failure need not hold for all numbers between two that fail. So it tries each of the least
  /// few, then ever larger ones, and from the first that fails it goes down by ever smaller steps.
  void lower(Place place, bool with_pile) {
    const auto present = [&] { return TestLayout::number_at(best_, place); };
    const auto try_number = [&](Count number) {
      Case lowered = best_;
      if (with_pile) lowered.pile = detail::subtract_to_zero(best_.pile, present() - number);
      layout_.set_number(lowered, place, number);
      return adopt_if_failing(lowered);
    };
    const Count least = layout_.drawn(place.word).least;
    for (Count above = 0; above < present() - least;
         above = detail::clamp_to_u64(detail::Wide{above} + (above < each_tried ? 1 : above))) {
      try_number(least + above);
    }
    for (Count step = std::bit_floor(present() - least); step > 0; step /= 2) {
      if (step <= present() - least) try_number(present() - step);
    }
  }

  static constexpr Count each_tried = 8;

  Case best_;
  const TestLayout& layout_;
  const std::function<bool(const Case&)>& fails_;
  std::set<std::string> tried_;
};

}  // namespace

Case shrink(Case failing, const TestLayout& layout, const std::function<bool(const Case&)>& fails) {
  return Shrinker(std::move(failing), layout, fails).run();
}

}  // namespace stones::app
