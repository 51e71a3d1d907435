#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

// Commands and options are plain data. The parser, the help, the man page and the completion are
// all made from it.
namespace stones::app {

struct Arguments;
struct Context;
class Failure;

struct Option {
  std::string_view name;
  std::string_view value;  ///< What the help calls its value; empty for a flag.
  std::string_view help;
  std::string_view short_name{};
  bool repeatable = false;
};

struct Example {
  std::string_view arguments;
  std::string_view purpose;
};

struct Command {
  std::string_view name;
  std::string_view usage;  ///< What follows the name.
  std::string_view summary;
  std::string_view details;
  std::size_t min_operands = 0;
  std::size_t max_operands = 0;
  std::vector<Option> options{};
  std::vector<Example> examples{};
  bool (*has_default_time_limit)(const Arguments&) = [](const Arguments&) { return true; };
  /// Tells of any error in a way of its own, and returns the status.
  int (*report_error)(const Arguments&, const Failure&) = nullptr;
  int (*run)(Context&) = nullptr;
};

/// A heading of the help, and options that every command takes.
struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

std::span<const Command> all_commands();
std::span<const OptionGroup> shared_options();

inline constexpr Option csv_option{"--csv", "", "Write CSV with a header"};
inline constexpr Option json_option{"--json", "", "Write JSON, one value a line"};
inline constexpr Option greedy_option{"--greedy", "",
                                      "Answer for players who always take the most they can"};
inline constexpr Option min_option{"--min", "M", "The first pile (default 1)"};
inline constexpr Option max_option{"--max", "N", "The last pile (required)"};

}  // namespace stones::app
