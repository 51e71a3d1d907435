// Where values follow sizes closely, a fractional filling gains by a fraction of one more copy.
// But only so many copies fit. Let each pay a toll t >= 0, and each unit of size a rent r >= 0. A
// filling is then worth at most t * that number + r * the capacity + whatever any piece has left
// after paying. The same holds for t <= 0 and the fewest copies that can beat a known value.
// Source: Martello and Toth, "Upper bounds and algorithms for hard 0-1 knapsack problems" (1997).
#include "bags/methods/count_bound.hpp"

#include <cmath>
#include <vector>

namespace stones::detail {
namespace {

using Real = long double;

/// A size or a value, and how many copies have it.
using Copies = std::pair<Signed, Signed>;

/// How many of these copies, from the first on, add up to at most `room`.
Signed how_many_fit(const std::vector<Copies>& all, Signed room) {
  Signed count = 0;
  for (const auto& [each, copies] : all) {
    if (each * copies > room) return count + room / each;
    room -= each * copies;
    count += copies;
  }
  return count;
}

Real copies_in(const Piece& piece) { return static_cast<Real>(size_of(piece.copies)); }

Real after_toll(const Piece& piece, Real toll) {
  return static_cast<Real>(piece.value) - toll * copies_in(piece);
}

struct FractionalFilling {
  Real copies = 0;
  Real rent = 0;  ///< The rate of the piece that fits only in part.
};

FractionalFilling fill_after_toll(std::span<const Piece> pieces, Signed capacity, Real toll) {
  std::vector<std::pair<Real, const Piece*>> rates;
  for (const Piece& piece : pieces) {
    const Real rate = after_toll(piece, toll) / static_cast<Real>(piece.size);
    if (rate > 0) rates.emplace_back(rate, &piece);
  }
  std::sort(rates.begin(), rates.end(), [](auto& a, auto& b) { return a.first > b.first; });
  Real copies = 0;
  for (const auto& [rate, piece] : rates) {
    const Real share = static_cast<Real>(capacity) / static_cast<Real>(piece->size);
    copies += copies_in(*piece) * std::min<Real>(share, 1);
    capacity -= piece->size;
    if (capacity <= 0) return {copies, rate};
  }
  return {copies, 0};
}

/// It holds for any toll and rent, so only its own rounding needs an allowance.
Signed bound_for(std::span<const Piece> pieces, Signed capacity, Real count, Real toll) {
  const Real rent = fill_after_toll(pieces, capacity, toll).rent;
  Real bound = toll * count + rent * static_cast<Real>(capacity);
  Real terms = std::abs(toll) * count + rent * static_cast<Real>(capacity);
  for (const Piece& piece : pieces) {
    bound += std::max<Real>(after_toll(piece, toll) - rent * static_cast<Real>(piece.size), 0);
    terms += after_toll(piece, -std::abs(toll));
  }
  const Real error =
      terms * static_cast<Real>(pieces.size() + 8) * std::numeric_limits<Real>::epsilon();
  return static_cast<Signed>(
      std::clamp<Real>(std::floor(bound + error), 0, static_cast<Real>(boundless)));
}

}  // namespace

Signed bound_by_count(std::span<const Piece> pieces, Signed capacity, Signed known, Meter& meter) {
  std::vector<Copies> sizes;
  std::vector<Copies> values;
  for (const Piece& piece : pieces) {
    const Signed copies = size_of(piece.copies);
    sizes.emplace_back(piece.size / copies, copies);
    values.emplace_back(piece.value / copies, copies);
  }
  std::sort(sizes.begin(), sizes.end());
  std::sort(values.begin(), values.end(), std::greater{});
  const Signed most = how_many_fit(sizes, capacity);
  const Signed fewest = how_many_fit(values, known) + 1;
  // The best toll is where the fractional filling has just that many copies.
  const Real sign =
      fill_after_toll(pieces, capacity, 0).copies < static_cast<Real>(fewest) ? -1 : 1;
  const auto count = static_cast<Real>(sign > 0 ? most : fewest);
  const auto is_too_low = [&](Count toll) {
    meter.tick(30 * pieces.size());
    return sign * fill_after_toll(pieces, capacity, sign * static_cast<Real>(toll)).copies >
           sign * count;
  };
  if (!is_too_low(0)) return boundless;
  const auto dearest = static_cast<Wide>(values[0].first + sizes.back().first);
  const auto toll = static_cast<Real>(last_where(0, clamp_to_u64(dearest), is_too_low));
  return std::min(bound_for(pieces, capacity, count, sign * toll),
                  bound_for(pieces, capacity, count, sign * (toll + 1)));
}

}  // namespace stones::detail
