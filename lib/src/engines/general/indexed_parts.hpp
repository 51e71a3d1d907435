#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "engines/common/part_list.hpp"

namespace stones::detail {

/// A PartList with the look-ups and the bounds by size that a descent through it needs. A "place"
/// is an index into its parts.
class IndexedParts : public PartList {
 public:
  IndexedParts(const GameContext& context, const Request& request, Pile limit);

  [[nodiscard]] std::size_t end() const { return parts.size() - 1; }

  /// The team's first part from that place on.
  [[nodiscard]] const SearchPart& part_of(std::size_t team, std::size_t place) const {
    return parts[first_part_[place * teams.count + team]];
  }

  /// Goes past the listed parts that start above `rest`.
  [[nodiscard]] std::size_t skip_large(std::size_t place, Pile rest) const;

  /// No less than `turns` moves can take from `first` on, or than `enough` if that is less.
  [[nodiscard]] Wide most_of(const SearchPart& first, Count turns, Pile enough) const;

  /// No more than `turns` moves of the team must take; 2^64 if it does not have so many.
  [[nodiscard]] Wide least_of(std::size_t team, Count turns) const;

  /// False only if no play of any length has the residue of the request's pile.
  [[nodiscard]] bool fits_a_congruence(const Request& request) const;

 private:
  std::pmr::vector<std::uint32_t> first_part_;  // By place and team.
  std::pmr::vector<std::uint32_t> next_range_;  // By place: the next part that is no single take.
};

}  // namespace stones::detail
