#pragma once

#include "rules/item.hpp"
#include "stones/game.hpp"

namespace stones::detail {

/// Takes of any sign as those of an ordinary game. k takes add up to N just if, each raised by s,
/// they add up to N + k*s. So the two have the same plays of each length, and if the takes are
/// positive already, the same plays.
class RaisedGame {
 public:
  /// The takes must fall.
  explicit RaisedGame(std::span<const Item> items);

  [[nodiscard]] const Game& game() const { return game_; }

  /// Whether the larger take has become the smaller.
  [[nodiscard]] bool is_mirrored() const { return raising_.factor < 0; }

  /// What a total of so many takes becomes, if that is whole. It may be far above 2^64-1.
  [[nodiscard]] std::optional<Signed> pile_for(Signed total, Signed moves) const {
    return raising_.of(total, moves);
  }

 private:
  /// A take t becomes (t * factor + shift) / unit, which is whole and positive.
  struct Raising {
    [[nodiscard]] std::optional<Signed> of(Signed total, Signed moves) const;

    Signed factor = 1;
    Signed shift = 0;
    Signed unit = 1;
  };

  static Raising raising_for(std::span<const Item> items);

  Raising raising_;
  Game game_;
};

}  // namespace stones::detail
