#pragma once

#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "stones/types.hpp"

// Every bag of a few parts, by plain enumeration. It shares no code with the library.
namespace stones::test {

struct PlainPart {
  std::int64_t take;
  std::int64_t weight;
  Count supply;
};

struct PlainBag {
  std::vector<Count> uses;
  std::int64_t total = 0;
  std::int64_t weight = 0;
  Count moves = 0;
};

/// Those of at most so many moves whose total is at most `reach` in size, in descending order.
inline std::vector<PlainBag> all_bags(const std::vector<PlainPart>& parts, Count most_moves,
                                      std::int64_t reach) {
  std::vector<PlainBag> bags;
  PlainBag bag{std::vector<Count>(parts.size())};
  const std::function<void(std::size_t)> choose = [&](std::size_t index) {
    if (index == parts.size()) {
      if (std::abs(bag.total) <= reach) bags.push_back(bag);
      return;
    }
    const auto [total, weight, moves] = std::tuple(bag.total, bag.weight, bag.moves);
    for (Count times = std::min(parts[index].supply, most_moves - moves) + 1; times-- > 0;) {
      bag.uses[index] = times;
      bag.total = total + parts[index].take * static_cast<std::int64_t>(times);
      bag.weight = weight + parts[index].weight * static_cast<std::int64_t>(times);
      bag.moves = moves + times;
      choose(index + 1);
    }
  };
  choose(0);
  return bags;
}

}  // namespace stones::test
