#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace stones::app {

/// The exit statuses of every command but `check`.
enum class Status { done = 0, no_play = 1, bad_input = 2, limit = 3, file = 4 };

/// An error that is the program's own. Bad input is a stones::InputError, as in the library.
class Failure : public std::runtime_error {
 public:
  Failure(Status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  /// "cannot `action` 'name': why", with the reason that `error_number` gives.
  static Failure of_file(std::string_view action, std::string_view name, int error_number);

  /// The exception in flight, as a status and a line that names the cause and the way out.
  static Failure current();

  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

}  // namespace stones::app
