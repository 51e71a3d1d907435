#pragma once

#include "input/source.hpp"

namespace stones::app {

/// The same text as UTF-8 without a byte order mark; UTF-16 is recognised by its mark. It never
/// waits for more bytes than it needs to decide.
Source decode(Source bytes);

/// Decoded text is UTF-8 or Windows-1252. This makes it the first.
std::string as_utf8(const std::string& text);

}  // namespace stones::app
