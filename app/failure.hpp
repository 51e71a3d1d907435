#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include "settings/amounts.hpp"

namespace stones::app {

class Output;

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
  static Failure current(const Amounts& amounts = {});

  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

/// Calls work(), and turns an error of std::filesystem into Failure::of_file().
template <class Work>
void with_file_errors(std::string_view action, std::string_view name, const Work& work) {
  try {
    work();
  } catch (const std::system_error& error) {
    throw Failure::of_file(action, name, error.code().default_error_condition().value());
  }
}

/// GMP's manual lets an allocator that fails neither return nor throw. From now on it keeps what
/// `output` holds, calls `report`, and ends the process as a limit would. Both must outlive every
/// use of GMP. The setting holds for the whole process, so the library leaves it alone.
void exit_if_gmp_lacks_memory(Output& output, const std::function<void(const Failure&)>& report);

}  // namespace stones::app
