#include "solver/nearest.hpp"

#include "arithmetic.hpp"

namespace stones::detail {

void for_each_nearest(const NearestSource& source, Pile first, Pile last, Side side,
                      const std::function<void(Pile, const std::optional<Reached>&)>& visit) {
  constexpr Pile longest_stretch = 1 << 16;
  std::vector<std::optional<Reached>> stretch;
  std::optional<Reached> held;
  const auto serve = [&](std::optional<Reached>& own) {
    if (side == Side::exactly) return;
    if (own && !(held && source.wins(held->answer, own->answer))) held = own;
    own = held;
  };
  for (Pile length = 1 << 8;; length = std::min(16 * length, longest_stretch)) {
    const Pile end = last_within(first, length, last);
    const bool is_start = stretch.empty();
    stretch.clear();
    source.for_each_block(first, end, [&](const Block& block) {
      block.for_each([&](Pile pile, Answer answer) {
        stretch.push_back(answer ? std::optional(Reached{pile, *answer}) : std::nullopt);
      });
    });
    if (side == Side::at_least) {
      held = source.reach(end);
      std::for_each(stretch.rbegin(), stretch.rend(), serve);
    } else {
      if (is_start && side == Side::at_most) held = source.reach(first);
      std::for_each(stretch.begin(), stretch.end(), serve);
    }
    for (const std::optional<Reached>& reached : stretch) visit(first++, reached);
    if (end == last) return;
  }
}

}  // namespace stones::detail
