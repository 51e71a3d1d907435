#include "solver/nearest.hpp"

#include "arithmetic.hpp"

namespace stones::detail {

namespace {

using Served = std::vector<std::optional<Reached>>;

/// What serves each pile of first..last. Nothing if a cost there is above 2^64-1, since it may be
/// that of a total which serves no pile.
std::optional<Served> serve_stretch(const NearestSource& source, Pile first, Pile last, Side side,
                                    const std::optional<Reached>* before) try {
  Served stretch;
  source.for_each_block(first, last, [&](const Block& block) {
    block.for_each([&](Pile pile, Answer answer) {
      stretch.push_back(answer ? std::optional(Reached{pile, *answer}) : std::nullopt);
    });
  });
  if (side == Side::exactly) return stretch;
  std::optional<Reached> held = side == Side::at_least ? source.reach(last)
                                : before != nullptr    ? *before
                                                       : source.reach(first);
  const auto serve = [&](std::optional<Reached>& own) {
    if (own && !(held && source.wins(held->answer, own->answer))) held = own;
    own = held;
  };
  if (side == Side::at_least) {
    std::for_each(stretch.rbegin(), stretch.rend(), serve);
  } else {
    std::for_each(stretch.begin(), stretch.end(), serve);
  }
  return stretch;
} catch (const LimitError& error) {
  if (error.cause() != LimitError::Cause::overflow) throw;
  return std::nullopt;
}

}  // namespace

void for_each_nearest(const NearestSource& source, Pile first, Pile last, Side side,
                      const std::function<void(Pile, const std::optional<Reached>&)>& visit) {
  constexpr Pile longest_stretch = 1 << 16;
  const Pile start = first;
  std::optional<Reached> latest;
  for (Pile length = 1 << 8;; length = std::min(16 * length, longest_stretch)) {
    const Pile end = last_within(first, length, last);
    const std::optional<Served> stretch =
        serve_stretch(source, first, end, side, first == start ? nullptr : &latest);
    for (std::size_t at = 0; at <= end - first; ++at) {
      latest = stretch ? (*stretch)[at] : source.reach(first + at);
      visit(first + at, latest);
    }
    if (end == last) return;
    first = end + 1;
  }
}

}  // namespace stones::detail
