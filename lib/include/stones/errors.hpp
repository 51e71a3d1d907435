#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "stones/types.hpp"

namespace stones {

/// The base of every error that the library throws, std::bad_alloc aside. what() is one line.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument breaks its function's constraints, or text does not parse.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The exact answer was not found within the limits. The solver stays usable.
class LimitError : public Error {
 public:
  enum class Cause {
    memory,     ///< Limits::max_memory is too low.
    time,       ///< Limits::time_limit is too low.
    cancelled,  ///< Limits::should_stop returned true.
    overflow,   ///< The result is above 2^64-1.
    size,       ///< No limits would be high enough.
  };

  /// A message in which each "{}" stands for the next of the piles.
  struct Message {
    std::string pattern;
    std::vector<Pile> piles{};

    [[nodiscard]] std::string spell(const std::function<std::string(Pile)>& spell_pile) const;
  };

  LimitError(Cause cause, const std::string& message, std::optional<Pile> reach = std::nullopt);
  LimitError(Cause cause, Message message, std::optional<Pile> reach = std::nullopt);

  [[nodiscard]] Cause cause() const noexcept { return cause_; }

  /// what(), for a caller who writes piles in a unit of its own.
  [[nodiscard]] const Message& message() const noexcept { return message_; }

  /// The largest pile within reach, if the question was refused as beyond every engine.
  [[nodiscard]] std::optional<Pile> reach() const noexcept { return reach_; }

 private:
  Cause cause_;
  Message message_;
  std::optional<Pile> reach_;
};

}  // namespace stones
