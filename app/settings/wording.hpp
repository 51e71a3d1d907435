#pragma once

#include <optional>
#include <string>
#include <vector>

namespace stones::app {

/// What a contest's output has in place of answers.
struct Wording {
  std::string impossible = "-1";
  std::optional<std::string> possible{};  ///< For every other answer, as in a YES or NO problem.
  std::vector<std::string> winners{};     ///< For the answers 0 and 1, if they are players.
};

}  // namespace stones::app
