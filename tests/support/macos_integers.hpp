// Included ahead of a source, this gives it the 64-bit types of macOS. There std::uint64_t is
// another type than std::size_t, so a call such as std::min(pile, size) does not compile.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): glibc's own names
#define _BITS_STDINT_INTN_H
#define _BITS_STDINT_UINTN_H

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned int;
using uint64_t = unsigned long long;
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
