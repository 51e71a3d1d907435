#include "engines/halves/halves.hpp"

#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <deque>

namespace stones::detail {
namespace {

constexpr double steps_per_listed_sum = 6;
constexpr double steps_per_walked_sum = 1;

double count_bags(std::span<const Item> items) {
  double bags = 1;
  for (const Item& item : items) bags *= static_cast<double>(item.supply) + 1;
  return bags;
}

/// Merges the list with itself moved by the piece. It works from the top down, in place: a sum is
/// never written below one that is still to be read.
void add_to_sums(std::pmr::vector<Best>& sums, Best piece) {
  const std::size_t size = sums.size();
  sums.resize(2 * size);
  std::size_t without = size;
  std::size_t with = size;
  std::size_t out = 2 * size;
  while (without > 0 && with > 0) {
    // The choice is a coin's toss, so it is made by masks and not by a branch.
    const Signed lead = sums[without - 1].total - (sums[with - 1].total + piece.total);
    const Signed if_moved = lead >> 127;
    const auto moved = static_cast<std::size_t>(if_moved);
    const Best& from = sums[((with & moved) | (without & ~moved)) - 1];
    Best sum{from.total + (piece.total & if_moved), from.weight + (piece.weight & if_moved)};
    if (lead == 0) sum.weight = std::min(sum.weight, sums[--with].weight + piece.weight);
    sums[--out] = sum;
    with -= moved & 1;
    without -= ~moved & 1;
  }
  for (; with > 0; --with) {
    sums[--out] = {sums[with - 1].total + piece.total, sums[with - 1].weight + piece.weight};
  }
  sums.erase(sums.begin() + static_cast<std::ptrdiff_t>(without),
             sums.begin() + static_cast<std::ptrdiff_t>(out));
}

}  // namespace

/// Listing a sum costs more than walking past it, so the lists are a quarter of the square root.
double Halves::longest_list(double bags) const {
  const auto held = static_cast<double>((first_.capacity() + second_.capacity()) * sizeof(Best));
  const double fitting = (static_cast<double>(budget_.available()) + held) / 3 / sizeof(Best);
  return std::exp2(
      std::floor(std::log2(std::clamp(std::sqrt(bags) / 4, 16.0, std::max(fitting, 16.0)))));
}

std::optional<Steps> Halves::price(std::span<const Item> items) const {
  Signed totals = 1;
  Signed weights = 0;
  double pieces = 0;
  for (const Item& item : items) {
    totals = bounded(totals + bounded_product(size_of(item.take), item.supply));
    weights = bounded(weights + bounded_product(size_of(item.weight), item.supply));
    pieces += static_cast<double>(std::bit_width(item.supply));
  }
  if (totals == boundless || weights == boundless) return std::nullopt;
  const double bags = count_bags(items);
  const double size = longest_list(bags);
  // Equal sums are merged, so small items all fit in one list.
  const bool is_dense = 2 * static_cast<double>(totals) <= size;
  const double walks = is_dense ? static_cast<double>(totals) : 2 * std::max(bags / size, size);
  const double listing = std::equal(items.begin(), items.end(), items_.begin(), items_.end()) ? 0
                         : is_dense ? pieces * walks
                                    : 2 * size;
  const double steps = listing * steps_per_listed_sum + walks * steps_per_walked_sum;
  return steps < 1e15 ? std::optional(static_cast<Steps>(steps)) : std::nullopt;
}

void Halves::start(std::span<const Item> items) {
  items_.clear();
  pieces_.clear();
  for (const Item& item : items) {
    assert(item.supply != unlimited);
    for_each_binary_piece(item.supply, [&](Count copies) {
      pieces_.push_back({item.take * copies, item.weight * copies});
    });
  }
  // Small pieces have the most sums in common, so they are listed together.
  std::sort(pieces_.begin(), pieces_.end(),
            [](Best a, Best b) { return size_of(a.total) > size_of(b.total); });
  most_sums_ = static_cast<std::size_t>(longest_list(count_bags(items)));
  first_ = Sums(&budget_);
  second_ = Sums(&budget_);
  first_.push_back({0, 0});
  second_.push_back({0, 0});
  items_.assign(items.begin(), items.end());
  goal_ = {1, 0};
}

std::optional<Best> Halves::lightest(std::span<const Item> items, const Goal& goal, Meter& meter) {
  if (items.empty() || !std::equal(items.begin(), items.end(), items_.begin(), items_.end())) {
    start(items);
  }
  for (Sums* const sums : {&first_, &second_}) {
    while (!pieces_.empty() && 2 * sums->size() <= most_sums_) {
      if (2 * sums->size() > sums->capacity()) {
        sums->reserve(std::min(16 * sums->size(), most_sums_));
      }
      const std::size_t size = sums->size();
      add_to_sums(*sums, pieces_.back());
      pieces_.pop_back();
      meter.tick(static_cast<Steps>(steps_per_listed_sum) * size + 10);
    }
  }
  if (pieces_.size() > 60) {
    throw LimitError(LimitError::Cause::memory, "the sums are too many to list");
  }
  meet(goal, meter);
  return best_;
}

void Halves::meet(const Goal& goal, Meter& meter) {
  assert(first_.front().total <= first_.back().total && pieces_.size() < 64);
  if (goal != goal_) {
    goal_ = goal;
    next_subset_ = 0;
    best_.reset();
  }
  const auto is_settled = [&] {
    return best_ && best_->weight == goal.weight && best_->total == goal.preferred();
  };
  while (next_subset_ >> pieces_.size() == 0 && !is_settled()) {
    Best outer{0, 0};
    for (std::size_t bit = 0; bit < pieces_.size(); ++bit) {
      if ((next_subset_ >> bit & 1) != 0) {
        outer = {outer.total + pieces_[bit].total, outer.weight + pieces_[bit].weight};
      }
    }
    const bool can_meet = outer.total + first_.front().total + second_.front().total <= goal.high &&
                          outer.total + first_.back().total + second_.back().total >= goal.low;
    if (can_meet) goal.low == goal.high ? meet_exactly(outer) : meet_within(outer);
    ++next_subset_;
    const auto sums = static_cast<double>(can_meet ? first_.size() + second_.size() : 0);
    meter.tick(static_cast<Steps>(sums * steps_per_walked_sum) + pieces_.size() + 5);
  }
}

/// Pairs each first sum with the highest second one that fits. Each step of a walk waits for the
/// one before, so several walks go side by side.
void Halves::meet_exactly(Best outer) {
  constexpr std::size_t walks = 4;
  const Signed rest = goal_.high - outer.total;
  struct Walk {
    const Best* rising;
    const Best* end;
    const Best* falling;  // One past the next.
  };
  std::array<Walk, walks> all{};
  for (std::size_t index = 0; index < walks; ++index) {
    const Best* const first = first_.data() + first_.size() * index / walks;
    const auto fits = [&](const Best& other) { return first->total + other.total <= rest; };
    all[index] = {first, first_.data() + first_.size() * (index + 1) / walks,
                  std::partition_point(second_.data(), second_.data() + second_.size(), fits)};
  }
  const Best* const bottom = second_.data();
  const auto goes_on = [&](const Walk& walk) {
    return walk.rising < walk.end && walk.falling > bottom;
  };
  const auto step = [&](Walk& walk) {
    const Signed lack = rest - walk.rising->total - walk.falling[-1].total;
    if (lack == 0) [[unlikely]] {
      keep_better(best_, {goal_.high, outer.weight + walk.rising->weight + walk.falling[-1].weight},
                  goal_);
    }
    // The sign bit stands in for a comparison that would be a coin's toss.
    const Signed if_over = lack >> 127;
    walk.rising += 1 + static_cast<std::ptrdiff_t>(if_over);
    walk.falling += static_cast<std::ptrdiff_t>(if_over);
  };
  for (bool is_busy = true; std::exchange(is_busy, false);) {
#pragma GCC unroll 4
    for (Walk& walk : all) {
      if (!goes_on(walk)) continue;
      step(walk);
      is_busy = true;
    }
  }
}

/// As the first sum rises, the second's window slides down. The queue has those of its sums that no
/// lower one beats, so the best is in front.
void Halves::meet_within(Best outer) {
  std::pmr::deque<const Best*> queue(&budget_);
  auto next = second_.rbegin();
  for (const Best& one : first_) {
    const Signed total = outer.total + one.total;
    for (; next != second_.rend() && total + next->total >= goal_.low; ++next) {
      const Signed beaten_from = next->weight + (goal_.prefers_high ? 1 : 0);
      while (!queue.empty() && queue.back()->weight >= beaten_from) queue.pop_back();
      queue.push_back(&*next);
    }
    while (!queue.empty() && total + queue.front()->total > goal_.high) queue.pop_front();
    if (queue.empty()) continue;
    const Best& other = *queue.front();
    keep_better(best_, {total + other.total, outer.weight + one.weight + other.weight}, goal_);
  }
}

}  // namespace stones::detail
