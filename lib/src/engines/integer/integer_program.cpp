// Serves few distinct takes, ranges and progressions, however large, for any players and supplies.
// One variable counts the moves of each, and a range has another for how far they exceed its start.
// Cost: polynomial in the digits, but exponential in the variables. Source: isl (Verdoolaege 2010),
// whose generalised basis reduction is that of Cook, Rutherford, Scarf and Shallcross (1993).
#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>

#include "engines/common/engine.hpp"
#include "engines/common/part_list.hpp"
#include "engines/integer/isl_sample.hpp"

namespace stones::detail {
#if defined(STONES_HAS_ISL)
namespace {

/// The length of any play of the request with floor to ceiling moves.
IslResult sample_length(const PartList& list, const Request& request, Count floor, Count ceiling,
                        MemoryBudget& budget, Meter& meter) {
  using std::to_string;
  IntegerSet plays;
  std::string total = "0";
  std::string length = "0";
  PerTeam<std::string> balance;  // A team's moves, less its turns.
  for (const SearchPart& part : std::span(list.parts).first(list.first_dense)) {
    const std::string moves =
        plays.declare(part.max_moves < request.pile / part.low ? part.max_moves : max_u64);
    total += term(part.low, moves);
    length += term(1, moves);
    balance[part.team] += term(1, moves);
    if (part.low == part.high) continue;
    const std::string steps = plays.declare();
    plays.require(steps + " <= 0" + term((part.high - part.low) / part.step, moves));
    total += term(part.step, steps);
  }
  // Nobody has more turns than the player before, or two fewer than the first.
  std::vector<std::string> turns;
  for (std::size_t place = 0; list.teams.count > 1 && place < list.teams.players; ++place) {
    const std::string own = turns.emplace_back(plays.declare());
    plays.require(turns[0] + " - 1 <= " + own);
    plays.require(own + " <= " + turns[subtract_to_zero(place, 1)]);
    balance[list.teams.of_player[(request.mover + place) % list.teams.players]] += term(-1, own);
  }
  for (std::size_t team = 0; list.teams.count > 1 && team < list.teams.count; ++team) {
    plays.require("0 = 0" + balance[team]);
  }
  plays.require("y >= " + to_string(floor) + " and y <= " + to_string(ceiling));
  if (request.slack > 0) plays.require(total + " >= " + to_string(request.pile - request.slack));
  plays.require(total + (request.slack > 0 ? " <= " : " = ") + to_string(request.pile));
  return plays.ask(IslTask::any, length, budget, meter);
}

class IntegerProgram final : public PileEngine {
 public:
  explicit IntegerProgram(GameContext& context) : context_(context) {}

  std::optional<Steps> price(const Request& request) override {
    // Low guesses at the cost of a program without variables, and at the factor for each.
    constexpr double smallest_program_steps = 16000;
    constexpr double isl_growth = 1.9;
    std::size_t variables = 0;
    for (std::size_t player = 0; player < context_.game.players(); ++player) {
      const Teams& teams = context_.teams;
      if (!request.respects_supplies && teams.first_player[teams.of_player[player]] != player) {
        continue;
      }
      const MoveSet& set = context_.game.moves(player);
      variables += spans_up_to(set, request.pile).size();
      for (const auto& [family, supply] : Terms::of(set).dense) {
        const bool is_line =
            family->degree() == 1 && (!request.respects_supplies || supply == unlimited);
        if (!is_line && family->largest_up_to(request.pile) != 0) return std::nullopt;
        ++variables;
      }
    }
    if (variables > most_program_variables) return std::nullopt;
    return static_cast<Steps>(smallest_program_steps *
                              std::pow(isl_growth, std::min<std::size_t>(variables, 20)));
  }

  Outcome answer(const Request& request, Steps allowance, Meter& meter) override {
    // A range with a supply is not linear, so only a short one will do, as single takes.
    const PartList list(context_, request, request.pile, {most_program_variables, 2});
    if (!is_small_and_linear(list)) return Outcome::undecided();

    // Lengths are measured by their distance from the best that the sizes of the takes allow.
    const bool longest = request.aim == Aim::longest;
    const Count floor = std::max(request.min_moves, fewest_by_size(list, request));
    const Count ceiling = std::min(request.max_moves, most_by_size(list, request));
    if (floor > ceiling) return Outcome::impossible();
    const auto length_at = [&](Count distance) {
      return longest ? ceiling - distance : floor + distance;
    };

    keep_best_only_if_it_holds(request, floor, ceiling);

    // isl's own minimum halves the whole range of lengths, which takes some forty times as long.
    Count ruled_out = 0;  // Each smaller distance is.
    Outcome outcome = Outcome::undecided();
    meter.within(allowance, [&] {
      while (!best_ || *best_ != length_at(ruled_out)) {
        const Count known = !best_ ? 0 : longest ? ceiling - *best_ : *best_ - floor;
        const Count farthest = best_ ? split(ruled_out, known) : ceiling - floor;
        const auto [least, most] = std::minmax({length_at(ruled_out), length_at(farthest)});
        const IslResult sample = sample_length(list, request, least, most, context_.budget, meter);
        if (sample.has_failed) return;
        if (sample.value) {
          best_ = static_cast<Count>(*sample.value);
        } else if (best_) {
          ruled_out = farthest + 1;
        } else {
          outcome = Outcome::impossible();
          return;
        }
      }
      outcome = Outcome::found(*best_);
    });
    return outcome.is_undecided() ? Outcome::undecided(length_at(ruled_out)) : outcome;
  }

 private:
  using Asked = std::tuple<Pile, std::size_t, Pile, bool>;

  static bool is_small_and_linear(const PartList& list) {
    return list.parts.size() <= most_program_variables + 1 &&
           std::all_of(list.parts.begin(), list.parts.end(), [](const SearchPart& part) {
             return !part.is_dense && (part.low == part.high || part.supply == unlimited);
           });
  }

  /// A play that an earlier turn has found still counts if the question is the same.
  void keep_best_only_if_it_holds(const Request& request, Count floor, Count ceiling) {
    const Asked asked{request.pile, request.mover, request.slack, request.respects_supplies};
    if (asked != asked_ || request.stocks != nullptr || best_ < floor || best_ > ceiling) {
      best_.reset();
    }
    asked_ = request.stocks == nullptr ? asked : Asked{};
  }

  /// A distance from `low` to below `known`. The answer is most often near 0, so it is their
  /// geometric mean, unless halving gives less.
  static Count split(Count low, Count known) {
    const Count halfway = low + (known - 1 - low) / 2;
    const double mean = std::sqrt(static_cast<double>(low + 1) * static_cast<double>(known));
    return known - low < low ? halfway : std::clamp(static_cast<Count>(mean), low, halfway);
  }

  /// What a round takes if each player makes the take that `pick` finds in their team's first part.
  template <class Pick>
  static Wide round_of(const PartList& list, const Pick& pick) {
    PerTeam<Pile> takes{};
    for (auto part = list.parts.rbegin(); part != list.parts.rend(); ++part) {
      takes[part->team] = pick(*part);
    }
    Wide round = 0;
    for (std::size_t player = 0; player < list.teams.players; ++player) {
      round += takes[list.teams.of_player[player]];
    }
    return std::max<Wide>(round, 1);
  }

  /// So many whole rounds of largest takes fall short.
  static Count fewest_by_size(const PartList& list, const Request& request) {
    const Wide round = round_of(list, [](const SearchPart& part) { return part.largest; });
    return clamp_to_u64((request.pile - request.slack - 1) / round * list.teams.players + 1);
  }

  /// One more whole round of smallest takes would be too much.
  static Count most_by_size(const PartList& list, const Request& request) {
    const Wide round = round_of(list, [](const SearchPart& part) { return part.smallest; });
    return std::min(clamp_to_u64((request.pile / round + 1) * list.teams.players - 1),
                    request.pile);
  }

  Asked asked_;  // With the best play found for it, which outlasts the end of a turn.
  Answer best_;
  const GameContext& context_;
};

}  // namespace

std::unique_ptr<Engine> make_integer_program(GameContext& context) {
  return std::make_unique<IntegerProgram>(context);
}
#else
std::unique_ptr<Engine> make_integer_program(GameContext& /*context*/) { return nullptr; }
#endif

}  // namespace stones::detail
