#pragma once

#include "duels/loss_sieve.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// A period of the sieve's states, if its piles so far prove one. No take may be above `window`.
std::optional<Period> proved_period(const LossSieve& sieve, Pile window, Meter& meter);

/// The least period of the states' bits in `mask`, and its least start, given one that is proved.
Period least_period(const LossSieve& sieve, Period proved, std::uint32_t mask, Meter& meter);

}  // namespace stones::detail
