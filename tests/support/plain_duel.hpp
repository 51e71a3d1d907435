#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "stones/stones.hpp"

namespace stones::test {

/// By the definition, for each mover and pile: the nim value, or else 1 if the mover loses.
class PlainDuel {
 public:
  PlainDuel(const Game& game, Question::Duel duel, Pile last) : duel_(duel) {
    for (std::size_t mover = 0; mover < 2; ++mover) {
      const MoveSet& set = game.moves(mover % game.players());
      for (auto take = set.largest_up_to(last); take; take = set.largest_up_to(*take - 1)) {
        takes[mover].push_back(*take);
      }
    }
    for (Pile pile = 0; pile <= last; ++pile) {
      for (std::size_t mover = 0; mover < 2; ++mover) {
        values[mover].push_back(value_of(pile, mover));
      }
    }
  }

  [[nodiscard]] bool loses(Pile pile, std::size_t mover) const {
    return (values[mover][pile] == 0) == (duel_ == Question::Duel::nim_value);
  }

  [[nodiscard]] std::vector<Pile> play(Pile pile) const {
    std::vector<Pile> turns;
    while (true) {
      const std::size_t mover = turns.size() % 2;
      std::optional<Pile> greatest;
      std::optional<Pile> winning;
      for (const Pile take : takes[mover]) {
        if (take <= pile && !greatest) greatest = take;
        if (take <= pile && !winning && loses(pile - take, 1 - mover)) winning = take;
      }
      if (!greatest) return turns;
      pile -= turns.emplace_back(winning.value_or(*greatest));
    }
  }

  std::array<std::vector<Pile>, 2> takes;  // Falling.
  std::array<std::vector<Count>, 2> values;

 private:
  Count value_of(Pile pile, std::size_t mover) {
    is_seen_.assign(takes[mover].size() + 2, 0);
    bool can_move = false;
    for (const Pile take : takes[mover]) {
      can_move |= take <= pile;
      if (take <= pile) {
        is_seen_[std::min<Count>(values[1 - mover][pile - take], is_seen_.size() - 1)] = 1;
      }
    }
    if (duel_ == Question::Duel::nim_value) {
      return static_cast<Count>(std::find(is_seen_.begin(), is_seen_.end(), 0) - is_seen_.begin());
    }
    return (can_move ? is_seen_[1] == 0 : duel_ == Question::Duel::last_wins) ? 1 : 0;
  }

  Question::Duel duel_;
  std::vector<char> is_seen_;
};

}  // namespace stones::test
