#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <vector>

#include "stones/stones.hpp"
#include "text.hpp"

namespace stones::test {

using Takes = std::vector<Pile>;

inline constexpr Pile largest = ~Pile{0};

/// The textbook table and plain enumeration: what every engine is held to.
class Reference {
 public:
  Reference(const Game& game, Pile last);

  [[nodiscard]] Pile last() const { return moves_[0].size() - 1; }
  [[nodiscard]] Answer at(Pile pile, std::size_t mover = 0) const { return moves_[mover][pile]; }

  /// Every best play with each player's takes falling, in descending order.
  [[nodiscard]] std::vector<Takes> best_plays(Pile pile) const;

 private:
  void extend(Takes& play, Pile pile, std::vector<Takes>& plays) const;

  std::vector<Takes> takes_;
  std::vector<std::vector<Answer>> moves_;
};

/// A plain search over what each player has left: every best play, in descending order.
std::vector<Takes> plays_by_brute_force(const Game& game, Pile pile);

/// Greedy, move by move.
Answer plain_greedy(const Game& game, Pile pile);

/// A game with one player for each set, which may have supplies.
Game game_of(const std::vector<std::string>& sets);

Takes takes_of(const Play& play);

/// Whether the play's takes are allowed, fill each player's turns and add up to its pile.
bool is_legal(const Game& game, const Play& play);

std::vector<Answer> answers_of(Solver& solver, Pile first, Pile last);

#if defined(STONES_HAS_GMP)
inline constexpr bool has_gmp = true;
#else
inline constexpr bool has_gmp = false;
#endif

/// The same question, with a count of its best plays.
inline Question with_count(Question question = {}) {
  question.counts = Question::Counts::best;
  return question;
}

/// The count for one pile, if it is below 2^64. The solver's question must have one.
template <class AnySolver>
std::optional<Count> count_of(AnySolver&& solver, Pile pile) {
  return detail::plain_value(solver.row(pile).count);
}

template <class AnySolver, class Visit>
void for_each_record(AnySolver&& solver, Pile first, Pile last, const Visit& visit) {
  solver.for_each_record_batch(first, last, [&](std::span<const Match> records) {
    for (const auto& [pile, moves] : records) visit(pile, moves.value_or(0));
  });
}

inline Answer greedy_answer(const Game& game, Pile pile) {
  const auto [play, left] = greedy_play(game, pile);
  return left == 0 ? Answer{play.moves()} : std::nullopt;
}

/// For messages: doctest shows numbers, but not optionals.
inline std::string shown(Answer moves) { return moves ? std::to_string(*moves) : "impossible"; }

/// Seeded, and the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  Pile between(Pile low, Pile high) { return low + engine_() % (high - low + 1); }
  Pile with_bits(Pile bits) { return (engine_() | Pile{1} << 63) >> (64 - bits); }

  /// One to `most_players` sets of takes up to about `size`, often without 1 or with a divisor.
  std::vector<std::string> sets(Pile most_players, Pile size);

  /// The same from the whole grammar, and with `supplies` for most terms.
  std::vector<std::string> any_sets(Pile most_players, Pile size, bool supplies);

 private:
  std::mt19937_64 engine_;
};

/// The values with spaces between, to name a case in a failure.
template <class Value>
std::string joined(const std::vector<Value>& values) {
  std::string text;
  for (const Value& value : values) {
    if constexpr (std::is_integral_v<Value>) {
      text.append(std::to_string(value)).append(" ");
    } else {
      text.append(value).append(" ");
    }
  }
  return text;
}

}  // namespace stones::test
