#pragma once

#include <cstddef>
#include <cstdint>

#include "stones/types.hpp"

// The constants that several methods share. None changes an answer. A step is a few nanoseconds.
namespace stones::detail {

using Steps = std::uint64_t;

/// About a tenth of a millisecond, which is what it costs to start a thread.
inline constexpr Steps steps_worth_a_thread = 1 << 15;

/// A batch is weighed and shared out so many piles at a time.
inline constexpr std::size_t piles_per_slice = 4096;

/// A method starts once each other has spent its price divided by this. A price is known and what a
/// search still needs is not, so it does not wait for an even score.
inline constexpr Steps head_start = 4;

/// The first allowance of a search that races others.
inline constexpr Steps first_turn = 100'000;

/// A low guess at one search: what each pile of a range earns towards a table.
inline constexpr Steps steps_per_search = 200;

/// From this length on, a span of takes is cheaper as one sliding minimum.
inline constexpr Pile long_span = 128;

/// The limits are checked between blocks, and so many rows are written in milliseconds.
inline constexpr Pile largest_table_block = 1 << 20;

/// The ceiling on the moves rises by 1 + (its rise so far) / this. Work grows steeply with the
/// ceiling, so it must rise gently, but a count in the billions must not be counted up to.
inline constexpr Count ceiling_patience = 24;

}  // namespace stones::detail
