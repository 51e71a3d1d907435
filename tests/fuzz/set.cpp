#include <string>
#include <vector>

#include "fuzz.hpp"
#include "stones/move_set.hpp"

void fuzz(std::string_view text) {
  const auto read_list = [](const std::string& name, stones::Count supply) {
    return std::vector<stones::TakeRun>{{name.size() % 5, supply}};
  };
  const auto set = stones::MoveSet::parse(text, {.read_list = read_list, .drops_negatives = true});
  require(!set.contains(0));
  for (const stones::Pile limit : {1ULL, 1000ULL, 1ULL << 32, ~0ULL}) {
    const auto take = set.largest_up_to(limit);
    if (!take) continue;
    require(*take <= limit && set.contains(*take) && (*take == limit || !set.contains(*take + 1)));
    require(set.supply(*take) != 0 && set.describe(*take).size() < 400 + 20 * text.size());
  }
}
