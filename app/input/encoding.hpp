#pragma once

#include <optional>

#include "input/source.hpp"

namespace stones::app {

/// The same text without its byte order mark, and in UTF-8 if that mark says UTF-16. It never waits
/// for more bytes than it needs to decide. Reading a workbook, or broken UTF-16, throws InputError.
Source decode(Source bytes);

/// Makes lines UTF-8. The first that is not ASCII settles whether a file is UTF-8 or Windows-1252.
class Charset {
 public:
  /// Converts `text` from `start` on.
  void convert(std::string& text, std::size_t start);

 private:
  std::optional<bool> is_utf8_;
};

}  // namespace stones::app
