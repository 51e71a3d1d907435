#pragma once

#include <string>

#include "settings/question.hpp"

namespace stones::app {

/// What a picture says of the question and the rules.
struct Captions {
  Captions(const Arguments& arguments, const Rules& game, const Question& question);

  std::string answer;  ///< Such as "fewest moves".
  std::string rules;   ///< Such as "Alice takes a power of 2; Bob takes a power of 3".
};

}  // namespace stones::app
