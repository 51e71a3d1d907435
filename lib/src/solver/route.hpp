#pragma once

#include "stones/game.hpp"
#include "stones/question.hpp"

namespace stones::detail {

/// What a call needs of a pile.
enum class Use { answer, count, first_play, all_plays };

/// Which family of methods serves a call, and the question that it is asked.
struct Route {
  /// For a question that has been checked.
  static Route of(const Game& game, const Question& question, Use use);

  Question question;  ///< On no side, since each call names its own.
  bool is_by_bags = false;

  /// If it is set, the answers are lengths that stand for costs.
  std::optional<Count> cost_per_move{};

  friend bool operator==(const Route&, const Route&) = default;
};

}  // namespace stones::detail
