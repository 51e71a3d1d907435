#include "stones/game.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "rules/part_terms.hpp"
#include "rules/turns.hpp"
#include "stones/errors.hpp"

namespace stones {

Game::Game() : Game(from_bases({2, 3})) {}

Game::Game(std::vector<MoveSet> players) : sets_(std::move(players)) {
  if (sets_.empty() || sets_.size() > max_players) {
    throw InputError("a game has 1 to 16 players, not " + std::to_string(sets_.size()));
  }
  if (sets_.size() == 1) return;
  for (const MoveSet& set : sets_) {
    if (set.decimals() != sets_[0].decimals()) throw InputError("the players' decimals differ");
    if (set.has_negatives()) {
      throw InputError("negative takes are for one player; --min-take 1 leaves them out");
    }
    if (set.has_zero()) {
      throw InputError(
          "a take of 0 is for one player, since nobody passes; --min-take 1 leaves it out");
    }
    if (set.parts_) {
      throw InputError("costs and labels are for one player, as are repeats that are apart");
    }
  }
}

Game Game::from_bases(const std::vector<Pile>& bases) {
  std::vector<MoveSet> sets;
  sets.reserve(bases.size());
  for (const Pile base : bases) sets.push_back(MoveSet::powers_of(base));
  return Game(std::move(sets));
}

Game Game::with_max_take(Pile max_take) const {
  if (max_take == 0) throw InputError("the largest take must be 1 or more");
  Game game = *this;
  for (MoveSet& set : game.sets_) {
    set.max_take_ = std::min(set.max_take_, max_take);
    if (!set.parts_) continue;
    detail::PartTerms parts = *set.parts_;
    std::erase_if(parts.rows, [&](const Part& row) { return row.take > max_take; });
    for (detail::PartTerms::Group& group : parts.groups) {
      if (!group.is_negative) group.sizes.max_take_ = std::min(group.sizes.max_take_, max_take);
    }
    set = detail::PartTerms::make_set(std::move(parts), set);
  }
  return game;
}

Game Game::starting_with(std::size_t player) const {
  detail::require_player(player, players());
  Game game = *this;
  std::rotate(game.sets_.begin(), game.sets_.begin() + static_cast<std::ptrdiff_t>(player),
              game.sets_.end());
  return game;
}

const MoveSet& Game::moves(std::size_t player) const {
  detail::require_player(player, players());
  return sets_[player];
}

}  // namespace stones
