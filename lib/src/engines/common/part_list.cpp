#include "engines/common/part_list.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>

namespace stones::detail {
namespace {

/// A dense family with no more members up to the pile is listed.
constexpr double most_listed_members = 4096;

SearchPart part_for(const Family& family, Count supply, Pile limit, std::size_t team) {
  return {family.smallest_from(1),
          family.largest_up_to(limit),
          family.step(),
          supply,
          team,
          family.degree() != 1,
          &family};
}

}  // namespace

PartList::PartList(const GameContext& context, const Request& request, Pile limit,
                   Splitting splitting)
    : parts(&context.budget),
      teams(request.respects_supplies ? Teams(context.game.players(), std::equal_to{})
                                      : context.teams) {
  for (std::size_t team = 0; team < teams.count; ++team) {
    sets[team] = &context.game.moves(teams.first_player[team]);
    Stock stock = request.stock(teams.first_player[team]);
    stock.largest = std::min({stock.largest, limit, Terms::max_take(*sets[team])});
    add_team(team, stock, request.respects_supplies, splitting);
  }

  const auto dense_parts = std::partition(parts.begin(), parts.end(),
                                          [](const SearchPart& part) { return !part.is_dense; });
  std::sort(parts.begin(), dense_parts, [](const SearchPart& a, const SearchPart& b) {
    return std::tie(a.high, a.team, b.low) > std::tie(b.high, b.team, a.low);
  });
  const auto size_of = [](const SearchPart& part) {
    return part.family != nullptr ? part.family->estimate_count(part.high) : 1e20;
  };
  std::sort(dense_parts, parts.end(),
            [&](const SearchPart& a, const SearchPart& b) { return size_of(a) < size_of(b); });
  first_dense = static_cast<std::size_t>(dense_parts - parts.begin());
  may_leave_out = request.aim == Aim::shortest && teams.count == 1 && dense_parts == parts.end();
  for (std::size_t team = 0; team < teams.count; ++team) {
    bound_copies(team, request.stocks == nullptr);
  }
  summarise();
}

void PartList::add_team(std::size_t team, Stock stock, bool respects_supplies,
                        Splitting splitting) {
  const MoveSet& set = *sets[team];
  const std::vector<SuppliedFamily>& families = Terms::of(set).dense;
  if (respects_supplies && std::any_of(families.begin(), families.end(),
                                       [](auto& dense) { return dense.supply != unlimited; })) {
    return add_team_apart(team, stock, splitting);
  }
  // Here a take may stand in two parts, since one of them is unlimited.
  for (Span span : spans_up_to(set, stock.largest)) {
    span.high = std::min(span.high, stock.largest);
    if (!respects_supplies) span.supply = unlimited;
    if (respects_supplies && span.low == span.high) span.supply = supply_of(set, span.low);
    add_span(team, span, stock, splitting);
  }
  for (const SuppliedFamily& dense : families) {
    const SearchPart part = part_for(*dense.family, unlimited, stock.largest, team);
    // A listed family can be filtered and bounded. Quadratics stay dense: factoring serves them.
    if (dense.family->degree() > 2 &&
        dense.family->estimate_count(part.high) <= most_listed_members) {
      for (Pile take = part.high; take != 0; take = dense.family->largest_up_to(take - 1)) {
        parts.push_back({take, take, 1, unlimited, team});
      }
    } else if (part.high != 0) {
      parts.push_back(part);
    }
  }
}

/// A dense family has a supply, which two parts would both use up, so each take gets one part.
void PartList::add_team_apart(std::size_t team, Stock stock, Splitting splitting) {
  const MoveSet& set = *sets[team];
  const std::vector<SuppliedFamily>& families = Terms::of(set).dense;
  const std::span<const Span> spans = spans_up_to(set, stock.largest);
  SearchPart dense_part = part_for(*families[0].family, families[0].supply, stock.largest, team);
  if (families.size() == 1 && spans.empty() && !dense_part.is_dense &&
      (stock.used == 0 || stock.take >= dense_part.high)) {
    if (stock.used > 0 && stock.take == dense_part.high) {
      add_span(team, {dense_part.high, dense_part.high, dense_part.supply}, stock, splitting);
      dense_part.high = subtract_to_zero(dense_part.high, dense_part.step);
    }
    if (dense_part.low <= dense_part.high) parts.push_back(dense_part);
    return;
  }

  double members = 0;
  for (const SuppliedFamily& dense : families) {
    members += dense.family->estimate_count(stock.largest);
  }
  if (members <= most_listed_members) {
    for (auto take = set.largest_up_to(stock.largest); take;) {
      const Span* const span = span_at(set, *take);
      Pile low = span != nullptr ? span->low : *take;
      for (const SuppliedFamily& dense : families) {
        low = std::clamp(dense.family->largest_up_to(*take) + 1, low, *take);
      }
      add_span(team, {low, *take, supply_of(set, *take)}, stock, splitting);
      take = set.largest_up_to(low - 1);
    }
    return;
  }

  // Single takes have their own parts, and the dense part has all the rest.
  bool is_mixed = families.size() > 1;
  for (const Span& span : spans) {
    const bool is_single = span.low == std::min(span.high, stock.largest);
    if (is_single) add_span(team, {span.low, span.low, supply_of(set, span.low)}, stock, splitting);
    is_mixed |= !is_single;
  }
  if (is_mixed) {
    dense_part = {smallest_from(set, 1).value_or(1), set.largest_up_to(stock.largest).value_or(0),
                  1, unlimited, team};
  }
  dense_part.is_dense = true;
  parts.push_back(dense_part);
}

void PartList::add_span(std::size_t team, Span span, Stock stock, Splitting splitting) {
  if (span.low < span.high) {
    const bool has_used = stock.used > 0 && span.low <= stock.take && stock.take <= span.high;
    if (span.high - span.low <
            (span.supply == unlimited ? splitting.unlimited : splitting.limited) ||
        has_used) {
      const Pile apart = has_used ? stock.take : span.high;
      if (apart < span.high) add_span(team, {apart + 1, span.high, span.supply}, stock, splitting);
      if (apart > span.low) add_span(team, {span.low, apart - 1, span.supply}, stock, splitting);
      span.low = span.high = apart;
    }
  }
  if (span.low == stock.take && span.supply != unlimited) {
    span.supply = subtract_to_zero(span.supply, stock.used);
  }
  if (span.supply > 0) parts.push_back({span.low, span.high, 1, span.supply, team});
}

/// The exchange argument. Take a < b < c, and g = gcd(c - b, b - a). Then (c - a) / g copies of b
/// can be swapped for (c - b) / g copies of a and (b - a) / g of c, with the same sum and the same
/// count. If a and c are unlimited, that is a play too, and a lexicographically greater one. So the
/// greatest play of any length has fewer copies of b, for all such triples at once. Where a move
/// may be left out, 0 serves as a. Any triples give valid bounds, and near neighbours give nearly
/// all the useful ones.
void PartList::bound_copies(std::size_t team, bool thoroughly) {
  // Exchange arguments cost takes * neighbours^2 / 2 gcds, and help only sparse sets.
  constexpr std::size_t most_exchanged_takes = 512;
  constexpr std::size_t exchange_neighbours = 6;
  std::vector<SearchPart*> singles;
  std::vector<Pile> free_takes;  // Falling.
  for (SearchPart& part : parts) {
    if (part.team != team || part.is_dense) continue;
    part.max_moves = part.stock();
    if (part.low != part.high || singles.size() > most_exchanged_takes) continue;
    singles.push_back(&part);
    if (part.supply == unlimited) free_takes.push_back(part.low);
  }
  if (singles.size() > most_exchanged_takes) return;
  if (may_leave_out) free_takes.push_back(0);

  const std::size_t near = thoroughly ? exchange_neighbours : 2;
  std::size_t larger = 0;
  for (SearchPart* const part : singles) {
    const Pile take = part->low;
    while (larger < free_takes.size() && free_takes[larger] > take) ++larger;
    for (std::size_t above = subtract_to_zero(larger, near); above < larger; ++above) {
      const auto exchange = [&](Pile low) {
        if (low >= take) return;
        const Pile high = free_takes[above];
        part->max_moves =
            std::min(part->max_moves, (high - low) / std::gcd(high - take, take - low) - 1);
      };
      for (std::size_t below = larger; below < std::min(larger + near / 2 + 1, free_takes.size());
           ++below) {
        exchange(free_takes[below]);
      }
      exchange(free_takes.back());
    }
  }
}

void PartList::summarise() {
  parts.push_back({0, 0, 1, 0, 0});
  PerPlayer<std::size_t> later;
  later.fill(parts.size() - 1);
  for (std::size_t index = parts.size() - 1; index-- > 0;) {
    SearchPart& part = parts[index];
    const SearchPart& next = parts[part.next = std::exchange(later[part.team], index)];
    const bool is_last = next.turns == 0;
    part.smallest = may_leave_out ? 0 : is_last ? part.low : std::min(part.low, next.smallest);
    part.largest = std::max(part.high, next.largest);
    part.divisor = std::gcd(part.low - part.smallest, part.low == part.high ? 0 : part.step);
    if (!is_last) {
      part.divisor = std::gcd(std::gcd(part.divisor, next.divisor), next.smallest - part.smallest);
    }
    part.outweighs_later =
        !part.is_dense && next.largest <= (part.supply == unlimited ? part.high : part.low);
    part.turns = clamp_to_u64(Wide{part.max_moves} + next.turns);
    part.capacity = clamp_to_u64(Wide{part.max_moves} * part.high + next.capacity);
  }
}

PartList::Congruence PartList::congruence(const PerTeam<const SearchPart*>& firsts,
                                          std::size_t mover) const {
  const std::size_t players = teams.players;
  Congruence found;
  Pile divisor = 0;
  Wide round = 0;
  for (std::size_t turn = 0; turn < players; ++turn) {
    const SearchPart& part = *firsts[teams.of_player[(mover + turn) % players]];
    found.totals[turn] = std::exchange(round, round + part.smallest);
    divisor = std::gcd(divisor, part.divisor);
  }
  found.modulus = divisor == 0 ? std::max<Wide>(round, 1)
                               : std::gcd(divisor, static_cast<Pile>(round % divisor));
  for (std::size_t turn = 0; turn < players; ++turn) found.totals[turn] %= found.modulus;
  return found;
}

}  // namespace stones::detail
