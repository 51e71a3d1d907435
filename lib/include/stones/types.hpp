#pragma once

#include <cstdint>
#include <optional>

namespace stones {

/// A number of stones: a pile, or the amount that one move takes.
using Pile = std::uint64_t;

/// A take or a total that may be negative. Its size is at most 2^64-1.
using Amount = __int128_t;

/// A number of moves, plays or piles.
using Count = std::uint64_t;

/// A pile's answer, such as the fewest moves that empty it, or std::nullopt if no play does.
using Answer = std::optional<Count>;

}  // namespace stones
