#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "stones/errors.hpp"
#include "text.hpp"

/// Each target defines this. It may throw InputError, and nothing else.
void fuzz(std::string_view text);

inline void require(bool condition) {
  if (!condition) std::abort();
}

/// Messages must be short, printable and on one line, whatever the input.
inline void require_presentable(std::string_view message) {
  require(!message.empty() && message.size() < 2000 && stones::detail::escape(message) == message);
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is a program of one file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const stones::InputError& error) {
    require_presentable(error.what());
  }
  return 0;
}
