#include "counts/gap_recurrence.hpp"

#include <algorithm>
#include <memory_resource>
#include <vector>

namespace stones::detail {
namespace {

void add_into(Wide* into, const Wide* from, std::size_t size, Meter& meter) {
  for (std::size_t at = 0; at < size; ++at) {
    into[at] = std::min(into[at] + from[at], too_many_plays);
  }
  meter.tick(size / 4 + 1);
}

}  // namespace

GapRecurrence::GapRecurrence(const Game& game, Pile pile, Count moves)
    : game_(game), turns_(share_turns(moves, 0, game.players())) {
  const PerPlayer<Pile> largest = largest_takes(game, pile);
  PerPlayer<Pile> smallest{};
  Wide most = 0;
  Wide least = 0;
  for (std::size_t player = 0; player < game.players(); ++player) {
    if (turns_[player] == 0) continue;
    const MoveSet& takes = game.moves(player);
    smallest[player] = smallest_from(takes, 1).value_or(0);
    most += Wide{turns_[player]} * largest[player];
    least += Wide{turns_[player]} * smallest[player];
  }
  from_largest_ = most - pile <= pile - least;
  gap_ = static_cast<Pile>(from_largest_ ? most - pile : pile - least);
  origin_ = from_largest_ ? largest : smallest;
  for (std::size_t player = 0; player < game.players(); ++player) {
    const Span* const span = span_at(game.moves(player), largest[player]);
    are_ranges_ &= turns_[player] == 0 || (span != nullptr && span->low <= smallest[player]);
    widths_[player] = turns_[player] == 0 ? 0 : largest[player] - smallest[player];
  }
}

double GapRecurrence::cells() const {
  if (are_ranges_) return static_cast<double>(gap_) + 1;
  Count most = 0;
  for (std::size_t player = 0; player < game_.players(); ++player) {
    most = std::max(most, layers(player));
  }
  return (static_cast<double>(most) + 1) * (static_cast<double>(gap_) + 1);
}

double GapRecurrence::steps() const {
  if (are_ranges_) return cells() * static_cast<double>(std::min<Count>(turns_[0], 400));
  double takes = 0;
  for (std::size_t player = 0; player < game_.players(); ++player) {
    const Span span = usable(player);
    takes += estimate_count(game_.moves(player), span.high) -
             estimate_count(game_.moves(player), span.low - 1);
  }
  return cells() * takes / 4;
}

Wide GapRecurrence::count(MemoryBudget& budget, Meter& meter) const {
  const std::size_t width = gap_ + 1;
  std::pmr::vector<Wide> ways(static_cast<std::size_t>(cells()), &budget);
  ways[0] = 1;
  if (are_ranges_) return count_in_boxes(ways, meter);
  for (std::size_t player = 0; player < game_.players(); ++player) {
    // Layer j counts the ways in which this player has used j distances. Without layers, each
    // distance feeds the one row from itself.
    const std::size_t rows = layers(player);
    const MoveSet& takes = game_.moves(player);
    const Span span = usable(player);
    for (auto take = takes.largest_up_to(span.high); take && *take >= span.low;
         take = takes.largest_up_to(*take - 1)) {
      const Pile distance = from_largest_ ? origin_[player] - *take : *take - origin_[player];
      if (distance == 0) continue;
      for (std::size_t row = rows == 0 ? 0 : 1; row <= rows; ++row) {
        const Wide* const from = &ways[rows == 0 ? 0 : (row - 1) * width];
        add_into(&ways[row * width + distance], from, width - distance, meter);
        if (ways[row * width + gap_] == too_many_plays) return too_many_plays;
      }
    }
    for (std::size_t row = 1; row <= rows; ++row) {
      add_into(ways.data(), &ways[row * width], width, meter);
      std::fill_n(&ways[row * width], width, 0);
    }
  }
  return ways[gap_];
}

/// For one range, the plays are the partitions that fit a box, which a Gaussian binomial counts:
/// the product of (1 - x^(long side + i)) / (1 - x^i). Each partial product is at most the whole,
/// whose coefficients rise as far as the gap, so the first that is too large settles the matter.
Wide GapRecurrence::count_in_boxes(std::span<Wide> ways, Meter& meter) const {
  for (std::size_t player = 0; player < game_.players(); ++player) {
    const auto [short_side, long_side] = std::minmax(turns_[player], widths_[player]);
    for (Pile part = 1; part <= std::min(short_side, gap_); ++part) {
      for (Pile at = gap_; at >= Wide{long_side} + part; --at) {
        ways[at] -= ways[at - long_side - part];
      }
      for (Pile at = part; at <= gap_; ++at) ways[at] += ways[at - part];
      if (*std::max_element(ways.begin(), ways.end()) >= too_many_plays) return too_many_plays;
      meter.tick(gap_ + 1);
    }
  }
  return ways[gap_];
}

Span GapRecurrence::usable(std::size_t player) const {
  const Pile origin = origin_[player];
  if (turns_[player] == 0) return {1, 0};
  if (from_largest_) return {origin - std::min(gap_, origin - 1), origin};
  return {origin, origin + gap_};
}

Count GapRecurrence::layers(std::size_t player) const {
  Pile nearest = 1;
  if (from_largest_ && turns_[player] > 0) {
    nearest = origin_[player] - game_.moves(player).largest_up_to(origin_[player] - 1).value_or(0);
  }
  return gap_ / nearest > turns_[player] ? turns_[player] : 0;
}

}  // namespace stones::detail
