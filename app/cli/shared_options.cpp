#include <array>

#include "cli/command.hpp"

namespace stones::app {

std::span<const OptionGroup> shared_options() {
  static const std::array<OptionGroup, 2> groups{{
      {"Rules",
       {{"--bases", "LIST", "One player for each base, in turn order (default 2,3)"},
        {"--moves", "SET", "One player with this set; repeat it for each player", "", true},
        {"--names", "LIST", "The players' names (default Alice,Bob,Carol,...)"},
        {"--first", "NAME", "Who moves first; players keep their sets"},
        {"--max-take", "M", "No move takes more than M"},
        {"--supply", "N", "A player may make each take N times at most"},
        {"--column", "C[:D]", "Read files' column C, by number or header; supplies from D"}}},
      {"General",
       {{"--max-memory", "SIZE", "The most memory to use (default 1G, at least 32M)"},
        {"--time-limit", "SECONDS", "For each pile (default 60) or range (default 0, no limit)"},
        {"--threads", "N", "How many threads to use (default: every core)"},
        {"--output", "FILE", "Write to FILE, replacing it only on success", "-o"},
        {"--quiet", "", "Show no progress and no notes", "-q"},
        {"--help", "", "Show the help", "-h"},
        {"--version", "", "Show the version"}}},
  }};
  return groups;
}

}  // namespace stones::app
