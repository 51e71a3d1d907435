#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "output/staged_path.hpp"
#include "platform/platform.hpp"

namespace stones::app {

/// Where output goes. A regular file is written beside its place and renamed by commit(), so a
/// run that fails leaves it as it was. Throws Failure if it cannot write.
class Destination {
 public:
  /// Standard output, without a path or for "-".
  explicit Destination(const std::optional<std::string>& path);
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;
  ~Destination();

  void write(std::string_view bytes);
  void commit();

  /// Moves what was written for a regular file to a new one beside it, and returns its name.
  std::optional<std::string> keep_unfinished();

  [[nodiscard]] bool is_terminal() const { return is_terminal_; }

  /// Whether it is a pipe that nobody reads any more.
  [[nodiscard]] bool reader_left() const { return platform::reader_left(descriptor_); }

 private:
  void open_file(const std::filesystem::path& path);
  void close_staged();
  [[noreturn]] void fail() const;

  std::string name_ = "standard output";
  int descriptor_ = platform::standard_output;
  bool owns_descriptor_ = false;
  bool is_terminal_ = false;
  bool has_written_ = false;
  std::optional<StagedPath> staged_;
};

}  // namespace stones::app
