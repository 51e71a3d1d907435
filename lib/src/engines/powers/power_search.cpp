#include "engines/powers/power_search.hpp"

#include <algorithm>
#include <bit>

namespace stones::detail {
namespace {

/// Greedy is best for one set of powers, since each divides the next.
Count digit_sum(const Team& team, Pile pile) {
  Count sum = pile / team.powers.back();
  for (pile %= team.powers.back(); pile > 0; pile /= team.base()) sum += pile % team.base();
  return sum;
}

}  // namespace

PowerSearch::PowerSearch(const PowerGame& game, CacheAllowance allowance)
    : game_(game), walk_(game, {}, 0, allowance), digits_(game, {}, 0, *allowance.budget) {
  if (game.teams.size() == 2 && game.teams[0].base() == 2 && game.teams[1].base() == 3) {
    two_three_.emplace(game);
  }
}

Answer PowerSearch::lower_bound(const Question& question, Meter& /*meter*/) {
  if (game_.teams.size() == 1) return digit_sum(game_.teams[0], question.pile);

  PerPlayer<Pile> largest{};
  Wide round = 0;
  for (const Team& team : game_.teams) {
    const Pile power = team.powers[team.exponent_up_to(question.pile)];
    for (const std::size_t player : team.players) largest[player] = power;
    round += Wide{power} * team.players.size();
  }
  const auto rounds = static_cast<Count>(question.pile / std::max<Wide>(round, 1));
  Count moves = rounds * game_.players;
  Wide taken = rounds * round;
  for (; taken < question.pile; ++moves) taken += largest[(question.mover + moves) % game_.players];
  return moves;
}

Search::Finding PowerSearch::find(const Question& question, Count ceiling, Meter& meter) {
  if (game_.teams.size() == 1) {
    meter.tick(16);
    const Count moves = digit_sum(game_.teams[0], question.pile);
    return {moves <= ceiling ? Answer{moves} : std::nullopt};
  }
  if (two_three_ && two_three_->serves({question.pile, question.mover}, ceiling)) {
    const Answer moves =
        two_three_->find({question.pile, question.mover}, question.floor, ceiling, meter);
    if (!moves || question.stocks == nullptr) return {moves};
  } else if (const std::optional<Answer> moves = walk_digits(question, ceiling, meter)) {
    if (!*moves || question.stocks == nullptr) return {*moves};
  }
  const OnExit count(
      [&, before = meter.steps()] { steps_without_digits_ += meter.steps() - before; });
  return {walk(question, ceiling, meter)};
}

/// One walk covers all shorter plays too, and piles of one size need much the same.
Count PowerSearch::first_ceiling(const Question& question) const {
  const double usual = usual_moves_[static_cast<std::size_t>(std::bit_width(question.pile))];
  return question.pile >= tuning::digit_walk_from && usual < tuning::longest_guessed_play
             ? static_cast<Count>(usual)
             : 0;
}

void PowerSearch::note_answer(const Question& question, Count moves) {
  double& usual = usual_moves_[static_cast<std::size_t>(std::bit_width(question.pile))];
  const double below = static_cast<double>(moves) - 0.5;
  usual = usual == 0 ? below - 0.5 : usual + (below - usual) / 8;
}

/// Gives nothing if the digit walk does not serve, or cannot tell.
std::optional<Answer> PowerSearch::walk_digits(const Question& question, Count ceiling,
                                               Meter& meter) {
  const PerTeam<Count> quotas = game_.quotas(ceiling, question.mover);
  const std::optional<Steps> price = digits_.price(question.pile, quotas);
  if (game_.is_chain || question.pile < tuning::digit_walk_from || !price ||
      *price > steps_without_digits_) {
    return std::nullopt;
  }

  Answer found;
  bool is_unsure = false;
  const auto accept = [&](const DigitWalk::Choice& choice) {
    for (Count moves = question.floor; moves <= ceiling && !found; ++moves) {
      const PerTeam<Count> turns = game_.quotas(moves, question.mover);
      bool fits = true;
      bool is_sure = true;
      for (std::size_t team = 0; team < game_.teams.size() && fits; ++team) {
        const Count digits = quotas[team] - choice.left[team];
        fits = digits <= turns[team] &&
               (turns[team] - digits) % (game_.teams[team].base() - 1) == 0 &&
               (digits > 0 || turns[team] == 0);
        is_sure &= digits == turns[team] || (choice.has_large >> team & 1) != 0;
      }
      if (fits && is_sure) found = moves;
      is_unsure |= fits;
    }
    return found.has_value();
  };
  walk_.with_filter(question.pile, meter, [&](const CoarseTable& filter) {
    return digits_.run(question.pile, quotas, filter, 1, meter, accept);
  });
  if (!found && is_unsure) return std::nullopt;
  return found;
}

Answer PowerSearch::walk(const Question& question, Count ceiling, Meter& meter) {
  PerTeam<Pile> largest{};
  for (std::size_t team = 0; team < game_.teams.size(); ++team) {
    for (const std::size_t player : game_.teams[team].players) {
      largest[team] = std::max(largest[team], question.stock(player).largest);
    }
  }
  walk_.limit_takes(largest);
  const PerTeam<Count> quotas = game_.quotas(ceiling, question.mover);
  Answer found;
  walk_.run(question.pile, quotas, meter, [&](Pile ones, const PerTeam<Count>& left) {
    Count moves = ones;
    for (std::size_t team = 0; team < game_.teams.size(); ++team) {
      moves += quotas[team] - left[team];
    }
    // A shorter play has smaller quotas, and each team's larger takes must still fit its own.
    const PerTeam<Count> turns = game_.quotas(moves, question.mover);
    for (std::size_t team = 0; team < game_.teams.size(); ++team) {
      if (quotas[team] - left[team] > turns[team]) return false;
    }
    found = moves;
    return true;
  });
  return found;
}

std::unique_ptr<Engine> make_power_search(Workshop& shop) {
  return shop.powers ? std::make_unique<PowerSearch>(*shop.powers, shop.caches()) : nullptr;
}

}  // namespace stones::detail
