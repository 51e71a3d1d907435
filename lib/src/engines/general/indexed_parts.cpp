#include "engines/general/indexed_parts.hpp"

#include <algorithm>

namespace stones::detail {
namespace {

PartList::Splitting splitting_for(const Game& game) {
  // One player's shorter spans are searched as single takes, which exchange arguments can bound.
  constexpr Pile longest_split_span = 6;
  const Pile longest = game.players() == 1 ? longest_split_span : 1;
  return {longest, longest};
}

}  // namespace

IndexedParts::IndexedParts(const GameContext& context, const Request& request, Pile limit)
    : PartList(context, request, limit, splitting_for(context.game)),
      first_part_(parts.size() * teams.count, static_cast<std::uint32_t>(end()), &context.budget),
      next_range_(parts.size(), static_cast<std::uint32_t>(end()), &context.budget) {
  for (std::size_t place = end(); place-- > 0;) {
    const SearchPart& part = parts[place];
    std::uint32_t* const firsts = &first_part_[place * teams.count];
    std::copy_n(firsts + teams.count, teams.count, firsts);
    firsts[part.team] = static_cast<std::uint32_t>(place);
    const bool is_single = !part.is_dense && part.low == part.high;
    next_range_[place] = is_single ? next_range_[place + 1] : static_cast<std::uint32_t>(place);
  }
}

/// Parts fall by their largest take, so only a run of single takes is sure to fall by its smallest.
std::size_t IndexedParts::skip_large(std::size_t place, Pile rest) const {
  const SearchPart* const all = parts.data();
  while (place < first_dense && all[place].low > rest) {
    const SearchPart* const fitting = std::partition_point(
        all + place + 1, all + std::max<std::size_t>(next_range_[place], place + 1),
        [rest](const SearchPart& part) { return part.low > rest; });
    place = static_cast<std::size_t>(fitting - all);
  }
  return place;
}

/// While each part outweighs the later ones, filling the parts in order takes the most. From the
/// first that does not, each move counts as the largest take. The turns are below 2^64, so the sum
/// fits.
Wide IndexedParts::most_of(const SearchPart& first, Count turns, Pile enough) const {
  Wide sum = 0;
  for (const SearchPart* part = &first; turns > 0 && sum < enough; part = &parts[part->next]) {
    const bool never_runs_out = part->max_moves == unlimited && part->supply == unlimited;
    if (never_runs_out || !part->outweighs_later) return sum + Wide{turns} * part->largest;
    if (part->turns == 0) break;
    const Count moves = std::min(turns, part->max_moves);
    sum += part->most_total(moves);
    turns -= moves;
  }
  return sum;
}

/// If the team's parts lie apart, filling them from the smallest takes the least.
Wide IndexedParts::least_of(std::size_t team, Count turns) const {
  std::vector<const SearchPart*> own;
  for (const SearchPart* part = &part_of(team, 0); part != &parts.back();
       part = &parts[part->next]) {
    own.push_back(part);
  }
  std::sort(own.begin(), own.end(),
            [](const SearchPart* a, const SearchPart* b) { return a->low < b->low; });
  Wide sum = 0;
  for (auto part = own.begin(); part != own.end() && turns > 0; ++part) {
    const bool overlaps = part + 1 != own.end() && part[1]->low < (*part)->high;
    if (overlaps || (*part)->is_dense) return sum + Wide{turns} * (*part)->low;
    const Count moves = std::min(turns, (*part)->stock());
    sum += (*part)->least_total(moves);
    turns -= moves;
  }
  return turns == 0 ? sum : Wide{max_u64} + 1;
}

bool IndexedParts::fits_a_congruence(const Request& request) const {
  const std::size_t start = skip_large(0, request.pile);
  PerTeam<const SearchPart*> firsts{};
  for (std::size_t team = 0; team < teams.count; ++team) firsts[team] = &part_of(team, start);
  const Congruence rule = congruence(firsts, request.mover);
  return std::any_of(rule.totals.begin(), rule.totals.begin() + teams.players, [&](Wide total) {
    return (request.pile + rule.modulus - total) % rule.modulus <= request.slack;
  });
}

}  // namespace stones::detail
