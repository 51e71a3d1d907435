#pragma once

#include <array>
#include <bit>

#include "engines/common/search.hpp"

namespace stones::detail {

/// Below this pile, a plain walk is over sooner than one by digits.
inline constexpr Pile digit_walk_from = Pile{1} << 30;

/// What the searches for a game of powers share.
class SearchOfPowers : public Search {
 protected:
  /// `game` must outlive the search.
  explicit SearchOfPowers(const PowerGame& game) : game_(game) {}

  [[nodiscard]] const PowerGame& game() const { return game_; }

  /// For a search that finds plays without their takes. One that was found may have a take for
  /// which the asker has no use, so the plain walk, which knows, gets the request.
  static Probe unless_of_no_use(const Request& request, Answer moves) {
    return moves && request.useful_up_to != nullptr && request.aim == Aim::shortest
               ? Probe{Probe::Result::cannot_tell}
               : Probe::of(moves);
  }

 private:
  /// The moves that it takes if each is its player's largest power that fits the pile.
  Answer lower_bound(const Request& request, Meter& /*meter*/) final {
    PerPlayer<Pile> largest{};
    Wide round = 0;
    for (const Team& team : game_.teams) {
      const Pile power = team.powers[team.exponent_up_to(request.pile)];
      for (const std::size_t player : team.players) largest[player] = power;
      round += Wide{power} * team.players.size();
    }
    const std::size_t players = game_.turns.players;
    const auto rounds = static_cast<Count>(request.pile / std::max<Wide>(round, 1));
    Count moves = rounds * players;
    for (Wide taken = rounds * round; taken < request.pile; ++moves) {
      taken += largest[(request.mover + moves) % players];
    }
    return moves;
  }

  /// One walk covers all shorter plays too, and piles of one size need much the same.
  [[nodiscard]] Count first_ceiling(const Request& request) const final {
    // Longer plays vary too much from pile to pile for the last answers to be a guide.
    constexpr double longest_guessed_play = 40;
    const double usual = usual_moves_[static_cast<std::size_t>(std::bit_width(request.pile))];
    return request.pile >= digit_walk_from && usual < longest_guessed_play
               ? static_cast<Count>(usual)
               : 0;
  }

  void note_answer(const Request& request, Count moves) final {
    double& usual = usual_moves_[static_cast<std::size_t>(std::bit_width(request.pile))];
    const double below = static_cast<double>(moves) - 0.5;
    usual = usual == 0 ? below - 0.5 : usual + (below - usual) / 8;
  }

  const PowerGame& game_;
  std::array<double, 65> usual_moves_{};  // By the bits of the pile.
};

}  // namespace stones::detail
