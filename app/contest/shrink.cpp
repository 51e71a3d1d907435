// Source: delta debugging (Zeller and Hildebrandt 2002), and then bisection on each number.
#include "contest/shrink.hpp"

#include <algorithm>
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
    for (std::string before; before != layout_.text_of(best_);) {
      before = layout_.text_of(best_);
      drop_takes();
      while (halve_amounts()) continue;
      layout_.for_each_place(best_, [&](Place place) {
        if (place.word == Word::take) lower(place, true);
        if (place.word != Word::count) lower(place, false);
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
      if (place.word == Word::take) takes.insert(number);
    });
    return is_within && (takes.size() == one.parts.size() || !layout_.draws_distinct_takes());
  }

  bool adopt_if_failing(const Case& one) {
    if (!is_allowed(one) || !tried_.insert(layout_.text_of(one)).second || !fails_(one))
      return false;
    best_ = one;
    return true;
  }

  /// A take that every best play has can go only if the pile loses as much.
  void drop_takes() {
    for (std::size_t size = (best_.parts.size() + 1) / 2; size > 0; size /= 2) {
      for (std::size_t first = 0; first + size <= best_.parts.size();) {
        Case fewer = best_;
        const auto start = fewer.parts.begin() + static_cast<std::ptrdiff_t>(first);
        fewer.parts.erase(start, start + static_cast<std::ptrdiff_t>(size));
        Case lighter = fewer;
        lighter.pile =
            detail::subtract_to_zero(fewer.pile, static_cast<Pile>(best_.parts[first].take));
        if (!adopt_if_failing(fewer) && !(size == 1 && adopt_if_failing(lighter))) first += size;
      }
    }
  }

  bool halve_amounts() {
    Case half = best_;
    half.pile -= half.pile / 2;
    for (Part& part : half.parts) part.take -= part.take / 2;
    return half.pile < best_.pile && adopt_if_failing(half);
  }

  /// A failure need not hold for all numbers between two that fail, so the least few are each
  /// tried.
  void lower(Place place, bool with_pile) {
    constexpr Count each_tried = 8;
    const auto present = [&] { return TestLayout::number_at(best_, place); };
    const auto try_number = [&](Count number) {
      Case lowered = best_;
      if (with_pile) lowered.pile = detail::subtract_to_zero(best_.pile, present() - number);
      layout_.set_number(lowered, place, number);
      return adopt_if_failing(lowered);
    };
    const Count least = layout_.drawn(place.word).least;
    Count low = least;
    for (; low < present() && low - least < each_tried; ++low) try_number(low);
    if (low >= present() || !try_number(present() - 1)) return;
    while (low < present()) {
      const Count middle = low + (present() - low) / 2;
      if (!try_number(middle)) low = middle + 1;
    }
  }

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
