#pragma once

#include <optional>
#include <string>

namespace stones::app {

/// What a contest's output has in place of answers.
struct Wording {
  std::string impossible = "-1";
  std::optional<std::string> possible{};  ///< For every other answer, as in a YES or NO problem.
};

}  // namespace stones::app
