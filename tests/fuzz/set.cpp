#include <string>
#include <vector>

#include "fuzz.hpp"
#include "stones/move_set.hpp"

void fuzz(std::string_view text) {
  const auto read_list = [](const std::string& name, stones::Count supply, const auto& add) {
    add({name.size() % 5 - stones::Amount{1}, supply});
  };
  require(!stones::MoveSet::parse(text, {.read_list = read_list}).contains(0));
  const auto set = stones::MoveSet::parse(text, {.read_list = read_list, .min_take = 2});
  require(!set.has_negatives() && !set.has_zero() && !set.contains(1));
  for (const stones::Pile limit : {1ULL, 1000ULL, 1ULL << 32, ~0ULL}) {
    const auto take = set.largest_up_to(limit);
    if (!take) continue;
    require(*take <= limit && set.contains(*take) && (*take == limit || !set.contains(*take + 1)));
    require(set.supply(*take) != 0 && set.describe(*take).size() < 400 + 20 * text.size());
  }
}
