#include "engines/menu.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace stones::detail {
namespace {

Part part_for(const Family& family, Count supply, Pile limit, std::size_t team) {
  return {family.smallest_from(1),
          family.largest_up_to(limit),
          family.step(),
          supply,
          team,
          family.degree() != 1,
          &family};
}

}  // namespace

Menu::Menu(const Workshop& shop, const Question& question, Pile limit, Splitting splitting)
    : parts(&shop.budget), players(shop.game.players()) {
  for (std::size_t player = 0; player < players; ++player) {
    const MoveSet& set = shop.game.moves(player);
    std::size_t team = question.supplied ? teams : 0;
    while (team < teams && !same_takes(*sets[team], set)) ++team;
    team_of[player] = team;
    if (team < teams) continue;
    sets[team] = &set;
    Stock stock = question.supplied ? question.stock(player) : Stock{};
    stock.largest = std::min({stock.largest, limit, Terms::max_take(set)});
    add_team(set, stock, question.supplied, splitting);
    ++teams;
  }

  const auto streams =
      std::partition(parts.begin(), parts.end(), [](const Part& part) { return !part.is_stream; });
  std::sort(parts.begin(), streams, [](const Part& a, const Part& b) {
    return std::tie(a.high, a.team, b.low) > std::tie(b.high, b.team, a.low);
  });
  const auto size_of = [](const Part& part) {
    return part.family != nullptr ? part.family->estimate_count(part.high) : 1e20;
  };
  std::sort(streams, parts.end(),
            [&](const Part& a, const Part& b) { return size_of(a) < size_of(b); });
  first_stream = static_cast<std::size_t>(streams - parts.begin());
  may_leave_out = teams == 1 && streams == parts.end();
  for (std::size_t team = 0; team < teams; ++team) {
    bound_copies(team, question.stocks == nullptr || !question.supplied);
  }
  summarise();
}

void Menu::add_team(const MoveSet& set, Stock stock, bool supplied, Splitting splitting) {
  const std::vector<SuppliedFamily>& tails = Terms::of(set).tails;
  if (supplied && std::any_of(tails.begin(), tails.end(),
                              [](auto& tail) { return tail.supply != unlimited; })) {
    return add_team_apart(set, stock, splitting);
  }
  // Here a take may stand in two parts, since one of them is unlimited.
  for (Span span : spans_up_to(set, stock.largest)) {
    span.high = std::min(span.high, stock.largest);
    if (!supplied) span.supply = unlimited;
    if (supplied && span.low == span.high) span.supply = supply_of(set, span.low);
    add_span(span, stock, splitting);
  }
  for (const SuppliedFamily& tail : tails) {
    const Part part = part_for(*tail.family, unlimited, stock.largest, teams);
    // Listed, a family can be filtered and bounded. Squares stay streams, which factoring serves.
    if (tail.family->degree() > 2 &&
        tail.family->estimate_count(part.high) <= tuning::most_listed_members) {
      for (Pile take = part.high; take != 0; take = tail.family->largest_up_to(take - 1)) {
        parts.push_back({take, take, 1, unlimited, teams});
      }
    } else if (part.high != 0) {
      parts.push_back(part);
    }
  }
}

/// A dense family has a supply, which two parts would both use up, so each take gets one part.
void Menu::add_team_apart(const MoveSet& set, Stock stock, Splitting splitting) {
  const std::vector<SuppliedFamily>& tails = Terms::of(set).tails;
  const std::span<const Span> spans = spans_up_to(set, stock.largest);
  Part stream = part_for(*tails[0].family, tails[0].supply, stock.largest, teams);
  if (tails.size() == 1 && spans.empty() && !stream.is_stream &&
      (stock.used == 0 || stock.take >= stream.high)) {
    if (stock.used > 0 && stock.take == stream.high) {
      add_span({stream.high, stream.high, stream.supply}, stock, splitting);
      stream.high = subtract_to_zero(stream.high, stream.step);
    }
    if (stream.low <= stream.high) parts.push_back(stream);
    return;
  }

  double members = 0;
  for (const SuppliedFamily& tail : tails) members += tail.family->estimate_count(stock.largest);
  if (members <= tuning::most_listed_members) {
    for (auto take = set.largest_up_to(stock.largest); take;) {
      const Span* const span = span_at(set, *take);
      Pile low = span != nullptr ? span->low : *take;
      for (const SuppliedFamily& tail : tails) {
        low = std::clamp(tail.family->largest_up_to(*take) + 1, low, *take);
      }
      add_span({low, *take, supply_of(set, *take)}, stock, splitting);
      take = set.largest_up_to(low - 1);
    }
    return;
  }

  // Single takes have their own parts, and the stream has all the rest.
  bool is_mixed = tails.size() > 1;
  for (const Span& span : spans) {
    const bool is_single = span.low == std::min(span.high, stock.largest);
    if (is_single) add_span({span.low, span.low, supply_of(set, span.low)}, stock, splitting);
    is_mixed |= !is_single;
  }
  if (is_mixed) {
    stream = {smallest_from(set, 1).value_or(1), set.largest_up_to(stock.largest).value_or(0), 1,
              unlimited, teams};
  }
  stream.is_stream = true;
  parts.push_back(stream);
}

void Menu::add_span(Span span, Stock stock, Splitting splitting) {
  if (span.low < span.high) {
    const bool has_used = stock.used > 0 && span.low <= stock.take && stock.take <= span.high;
    if (span.high - span.low <
            (span.supply == unlimited ? splitting.unlimited : splitting.limited) ||
        has_used) {
      const Pile apart = has_used ? stock.take : span.high;
      if (apart < span.high) add_span({apart + 1, span.high, span.supply}, stock, splitting);
      if (apart > span.low) add_span({span.low, apart - 1, span.supply}, stock, splitting);
      span.low = span.high = apart;
    }
  }
  if (span.low == stock.take && span.supply != unlimited) {
    span.supply = subtract_to_zero(span.supply, stock.used);
  }
  if (span.supply > 0) parts.push_back({span.low, span.high, 1, span.supply, teams});
}

/// For takes a < b < c, (c - a) / g copies of b add up to as much as equally many copies of a and
/// c, where g = gcd(c - b, b - a). So the greatest best play has fewer, if a and c are unlimited.
/// Where a move may be left out, 0 serves as a. Near neighbours give nearly all the useful bounds.
void Menu::bound_copies(std::size_t team, bool thoroughly) {
  std::vector<Part*> singles;
  std::vector<Pile> free_takes;  // Falling.
  for (Part& part : parts) {
    if (part.team != team || part.is_stream) continue;
    part.most = clamp_to_u64((Wide{(part.high - part.low) / part.step} + 1) * part.supply);
    if (part.low != part.high || singles.size() > tuning::most_exchanged_takes) continue;
    singles.push_back(&part);
    if (part.supply == unlimited) free_takes.push_back(part.low);
  }
  if (singles.size() > tuning::most_exchanged_takes) return;
  if (may_leave_out) free_takes.push_back(0);

  const std::size_t near = thoroughly ? tuning::exchange_neighbours : 2;
  std::size_t larger = 0;
  for (Part* const part : singles) {
    const Pile take = part->low;
    while (larger < free_takes.size() && free_takes[larger] > take) ++larger;
    for (std::size_t above = subtract_to_zero(larger, near); above < larger; ++above) {
      const auto exchange = [&](Pile low) {
        if (low >= take) return;
        const Pile high = free_takes[above];
        part->most = std::min(part->most, (high - low) / std::gcd(high - take, take - low) - 1);
      };
      for (std::size_t below = larger; below < std::min(larger + near / 2 + 1, free_takes.size());
           ++below) {
        exchange(free_takes[below]);
      }
      exchange(free_takes.back());
    }
  }
}

void Menu::summarise() {
  parts.push_back({0, 0, 1, 0, 0});
  PerPlayer<std::size_t> later;
  later.fill(parts.size() - 1);
  for (std::size_t index = parts.size() - 1; index-- > 0;) {
    Part& part = parts[index];
    const Part& next = parts[part.next = std::exchange(later[part.team], index)];
    const bool is_last = next.turns == 0;
    part.smallest = may_leave_out ? 0 : is_last ? part.low : std::min(part.low, next.smallest);
    part.largest = std::max(part.high, next.largest);
    part.divisor = std::gcd(part.low - part.smallest, part.low == part.high ? 0 : part.step);
    if (!is_last) {
      part.divisor = std::gcd(std::gcd(part.divisor, next.divisor), next.smallest - part.smallest);
    }
    part.leads =
        !part.is_stream && next.largest <= (part.supply == unlimited ? part.high : part.low);
    part.turns = clamp_to_u64(Wide{part.most} + next.turns);
    part.capacity = clamp_to_u64(Wide{part.most} * part.high + next.capacity);
  }
}

Menu::Congruence Menu::congruence(const PerPlayer<const Part*>& firsts, std::size_t mover) const {
  Congruence found;
  Pile divisor = 0;
  Wide round = 0;
  for (std::size_t turn = 0; turn < players; ++turn) {
    const Part& part = *firsts[team_of[(mover + turn) % players]];
    found.totals[turn] = std::exchange(round, round + part.smallest);
    divisor = std::gcd(divisor, part.divisor);
  }
  found.modulus = divisor == 0 ? std::max<Wide>(round, 1)
                               : std::gcd(divisor, static_cast<Pile>(round % divisor));
  for (std::size_t turn = 0; turn < players; ++turn) found.totals[turn] %= found.modulus;
  return found;
}

PerPlayer<Count> Menu::quotas(Count moves, std::size_t mover) const {
  const PerPlayer<Count> turns = share_turns(moves, mover, players);
  PerPlayer<Count> sums{};
  for (std::size_t player = 0; player < players; ++player) sums[team_of[player]] += turns[player];
  return sums;
}

}  // namespace stones::detail
