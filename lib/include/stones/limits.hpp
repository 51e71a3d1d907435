#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace stones {

/// What a solver may use, and how it is watched. No answer depends on any of it.
struct Limits {
  /// The most bytes that the solver holds in tables and work space. At least 1 MiB.
  std::uint64_t max_memory = std::uint64_t{1} << 30;

  /// How long one pile, or one whole range, may take. Positive if set.
  std::optional<std::chrono::duration<double>> time_limit{};

  /// The most threads to use, the caller's included. At least 1.
  unsigned threads = 1;

  /// Told, many times a second during long work, what share of the call is done (0 to 1), or
  /// std::nullopt where that cannot be known. Any of the solver's threads may call it, but only
  /// one at a time.
  std::function<void(std::optional<double> share_done)> on_progress{};

  /// Asked whenever on_progress would be called. True ends the call with a LimitError.
  std::function<bool()> should_stop{};
};

/// What one method has done. The names are those of the manual's page on engines, and may change.
struct MethodWork {
  std::string_view method;
  std::uint64_t piles = 0;  ///< Those that it answered, for the caller or for another method.
  std::uint64_t steps = 0;  ///< Its own work, in units of a few nanoseconds.
};

}  // namespace stones
