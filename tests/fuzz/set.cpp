#include <string>
#include <vector>

#include "fuzz.hpp"
#include "stones/move_set.hpp"

void fuzz(std::string_view text) {
  const auto read_list = [](const std::string& name) {
    return std::vector<stones::Pile>{name.size() % 5};
  };
  if (text.find('@') != std::string_view::npos && text.size() > 200) return;  // Paths are not cut.
  const auto set = stones::MoveSet::parse(text, read_list);
  require(set.largest_up_to(~stones::Pile{0}).has_value() && !set.contains(0));
  for (const stones::Pile limit : {1ULL, 1000ULL, 1ULL << 32, ~0ULL}) {
    const auto take = set.largest_up_to(limit);
    if (!take) continue;
    require(*take <= limit && set.contains(*take) && (*take == limit || !set.contains(*take + 1)));
    require(set.describe(*take).size() < 60);
  }
}
