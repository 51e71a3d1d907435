#pragma once

#include <functional>
#include <string>

#include "input/source.hpp"

namespace stones::app {

/// An open file, or standard input for "-". Throws Failure if it cannot be opened or read.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] bool is_terminal() const;

  /// Valid while the file is open. It calls `before_waiting` when no bytes are ready yet.
  [[nodiscard]] Source source(std::function<void()> before_waiting = {}) const;

 private:
  std::string name_;
  int descriptor_;
};

}  // namespace stones::app
