// Holds the ways to count, at sizes that reach their fast paths, to a plain table by turns.
#include <doctest/doctest.h>

#include <map>

#include "counts/sparse_recurrence.hpp"
#include "digits.hpp"
#include "games/game_answerer.hpp"
#include "numbers/series.hpp"
#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

using detail::Modular;

// With a transform of its own, without, with small factors, too smooth for a word, and the largest.
constexpr std::array<Count, 9> test_moduli{
    998'244'353,    1'000'000'007,        1,      2, 360, 1'000'000'000'000'000'000,
    Count{1} << 63, (Count{1} << 61) - 1, largest};

/// Plays modulo a number, by their total; nothing where there are none.
using PlainRow = std::vector<std::optional<Count>>;

void add_plays(std::optional<Count>& sum, Count plays, Modular field) {
  sum = field.plus(sum.value_or(0), plays);
}

/// One row for each number of the player's turns. In order, no supply may bind.
std::vector<PlainRow> plain_turns(const MoveSet& set, Pile last, bool ordered, Modular field) {
  std::vector<PlainRow> rows(last + 1, PlainRow(last + 1));
  rows[0][0] = 1 % field.modulus;
  const auto extend = [&](Count turns, Pile take, Count most) {
    for (Pile total = 0; total + take <= last; ++total) {
      const std::optional<Count> plays = rows[turns][total];
      for (Count copies = 1; plays && copies <= most && total + copies * take <= last; ++copies) {
        add_plays(rows[turns + copies][total + copies * take], *plays, field);
      }
    }
  };
  Takes takes;
  for (Pile take = last; take > 0; --take) {
    if (set.contains(take)) takes.push_back(take);
  }
  for (Count turns = 0; ordered && turns < last; ++turns) {
    for (const Pile take : takes) extend(turns, take, 1);
  }
  for (const Pile take : ordered ? Takes{} : takes) {
    for (Count turns = last / take; turns-- > 0;) {
      extend(turns, take, set.supply(take).value_or(largest));
    }
  }
  return rows;
}

PlainRow plain_product(const PlainRow& one, const PlainRow& other, Modular field) {
  PlainRow product(one.size());
  for (Pile a = 0; a < one.size(); ++a) {
    const std::optional<Count> first = one[a];
    for (Pile b = 0; first && a + b < one.size(); ++b) {
      if (const std::optional<Count> second = other[b]) {
        add_plays(product[a + b], field.times(*first, *second), field);
      }
    }
  }
  return product;
}

struct PlainCounts {
  PlainCounts(const Game& game, const Question& question, Pile last, Modular field)
      : counts(last + 1) {
    std::vector<std::vector<PlainRow>> players;
    for (std::size_t player = 0; player < game.players(); ++player) {
      players.push_back(plain_turns(game.moves(player), last, question.ordered, field));
    }
    for (Pile pile = 0; pile <= last; ++pile) piles.push_back({pile, std::nullopt});
    for (Count moves = 0; moves <= last; ++moves) {
      if (!question.lengths.empty() && !Selection{question.lengths}.holds(moves)) continue;
      const auto turns = detail::share_turns(moves, 0, game.players());
      PlainRow row = players[0][turns[0]];
      for (std::size_t player = 1; player < game.players(); ++player) {
        row = plain_product(row, players[player][turns[player]], field);
      }
      add_length(moves, row, question.plays, field);
    }
  }

  void add_length(Count moves, const PlainRow& row, Question::Plays plays, Modular field) {
    for (Match& match : piles) {
      const std::optional<Count> more = row[match.pile];
      if (!more || (match.moves && plays == Question::Plays::shortest)) continue;
      if (plays == Question::Plays::longest) counts[match.pile] = 0;
      if (plays == Question::Plays::longest || !match.moves) match.moves = moves;
      counts[match.pile] = field.plus(counts[match.pile], *more);
    }
  }

  std::vector<Match> piles;
  std::vector<Count> counts;
};

Count remainder_of(std::string_view digits, Modular field) {
  Count remainder = 0;
  for (const char digit : digits) {
    remainder =
        field.reduce(detail::Wide{remainder} * 10U + static_cast<unsigned char>(digit) % 16U);
  }
  return remainder;
}

Question any_count(Dice& dice) {
  Question question{.ordered = dice.between(0, 2) == 0};
  const Count length = dice.between(1, 9);
  const std::vector<std::vector<Selection::Range>> lengths{
      {},
      {},
      {{length, length}},
      {{1, 2}},
      {{2, 2}},
      {{length, length + 1}, {length + 4, largest}},
      {{0, largest}},
      {{0, largest}},
      {{0, largest}}};
  const std::size_t kind = dice.between(0, lengths.size() - 1);
  question.lengths = lengths[kind];
  question.plays = kind == 0   ? Question::Plays::shortest
                   : kind == 1 ? Question::Plays::longest
                               : Question::Plays::of_lengths;
  return question;
}

std::vector<std::string> any_counted_sets(Dice& dice, bool supplies) {
  if (dice.between(0, 2) > 0) return dice.any_sets(dice.between(1, 3), 40, supplies);
  std::vector<std::string> sets(dice.between(1, 2));
  for (std::string& set : sets) {
    const std::string low = std::to_string(dice.between(1, 9));
    const std::array<std::string, 4> kinds{low + ".." + std::to_string(dice.between(9, 70)),
                                           "3*k+" + low, "k", "2^k"};
    set = "[" + kinds[dice.between(0, 3)] + (supplies ? "]:1" : "]");
  }
  return sets;
}

/// Returns whether the method served the piles.
bool check_method(const detail::CountMethod& method, const detail::CountTask& task,
                  const PlainCounts& plain, Modular field) {
  // A dearer count is no other test, only a slower one.
  constexpr double dearest_tested_count = 1e6;
  const auto price = method.price(task);
  if (!price || price->steps > dearest_tested_count) return false;
  try {
    const detail::CountCells cells = method.count(task);
    detail::Counts{task.piles, cells}.for_each([&](const Match& match, std::string_view digits) {
      if (remainder_of(digits, field) == plain.counts[match.pile]) return;
      FAIL(std::string(method.name), ": pile ", match.pile, " has ", std::string(digits));
    });
  } catch (const LimitError& error) {
    REQUIRE((!has_gmp && error.cause() == LimitError::Cause::overflow));
    return false;
  }
  return true;
}

TEST_CASE("each way to count matches the plain table for ranges, lists and single piles") {
  Dice dice(300);
  std::map<std::string_view, int> served;
  for (int round = 0; round < 260; ++round) {
    Question question = any_count(dice);
    const auto sets = any_counted_sets(dice, !question.ordered && round % 2 == 0);
    const Game game = game_of(sets);
    const Modular field{test_moduli[dice.between(0, test_moduli.size() - 1)]};
    if (field.modulus != (Count{1} << 61) - 1 && round % 5 > 0) question.modulus = field.modulus;
    const Pile last = sets.size() == 1 ? dice.between(130, 170) : dice.between(66, 80);
    INFO(joined(sets), "round ", round);
    const PlainCounts plain(game, question, last, field);
    Forced forced(game, {"table"}, question, {.threads = 2});
    const detail::Arithmetic arithmetic{question.modulus, forced.budget, forced.meter};
    const std::vector<Match> some{plain.piles[3], plain.piles[last / 2], plain.piles[last]};
    const std::span<const Match> all = plain.piles;
    for (const auto piles : {all, all.subspan(9), all.last(1), std::span(some)}) {
      const detail::CountTask task(forced.chooser.context(), arithmetic, piles);
      if (!task.piles.back().moves) continue;
      for (const detail::CountMethod* const method : detail::all_count_methods()) {
        served[method->name] += check_method(*method, task, plain, field) ? 1 : 0;
      }
    }
  }
  for (const auto& one : served) CHECK_MESSAGE(one.second >= 4, std::string(one.first));
}

std::string count_with(const detail::CountMethod& method, const char* set, const Question& question,
                       Match pile) {
  Forced forced(game_of({set}), {"table"}, question, {.threads = 2});
  const detail::Arithmetic arithmetic{question.modulus, forced.budget, forced.meter};
  const detail::CountTask task(forced.chooser.context(), arithmetic, detail::CountedPiles(pile));
  REQUIRE(method.price(task));
  std::string room;
  return std::string(method.count(task).spell(0, room));
}

TEST_CASE("long series agree with the plain tables, whatever the modulus") {
  for (const Count modulus : test_moduli) {
    INFO(modulus);
    Question all{Question::Plays::of_lengths, {{0, largest}}, false, modulus};
    const char* const set = "1,squares:2,primes";
    CHECK(count_with(detail::by_series, set, all, {4200, 1}) ==
          count_with(detail::by_knapsack, set, all, {4200, 1}));
    all.ordered = true;
    const std::string plain =
        count_with(detail::by_ordered_table, "3..90,101,300", all, {9000, 30});
    CHECK(count_with(detail::by_fraction, "3..90,101,300", all, {9000, 30}) == plain);
    CHECK(count_with(detail::by_series, "3..90,101,300", all, {9000, 30}) == plain);
  }
}

// OEIS A065577 has the pairs of primes, and A002487 Stern's sequence.
TEST_CASE("pairs and states give the known counts") {
  CHECK(count_with(detail::by_pairs, "primes", {Question::Plays::of_lengths, {{2, 2}}},
                   {10'000'000, 2}) == "38807");
  Dice dice(301);
  Rig rig;
  const detail::Arithmetic exact{std::nullopt, rig.budget, rig.meter};
  for (int round = 0; round < 20; ++round) {
    const Pile pile = dice.with_bits(63);
    Count stern = 0;
    for (Pile bits = pile + 1, other = 1; bits > 0; bits /= 2) {
      bits % 2 == 1 ? stern += other : other += stern;
    }
    std::string room;
    const auto by_states = detail::count_by_states(game_of({"2^k:2"}), pile, std::nullopt, exact);
    CHECK(std::string(by_states ? by_states->spell(0, room) : "") == std::to_string(stern));
  }
}

TEST_CASE("products of series are those of long multiplication") {
  Dice dice(302);
  Rig rig;
  for (const Count modulus : test_moduli) {
    const detail::SeriesRing ring(modulus, 1 << 14, 5000, &rig.budget, rig.meter);
    for (const std::size_t size : {5U, 33U, 700U, 5000U}) {
      detail::Series one = ring.zeros(size);
      detail::Series other = ring.zeros(size);
      // The largest terms would be the first to overflow.
      for (Count& term : one) term = modulus - 1 - dice.between(0, 1) % modulus;
      for (Count& term : other) {
        term = dice.between(0, 3) > 0 ? modulus - 1 : dice.with_bits(64) % modulus;
      }
      const detail::Series product = ring.multiply(one, other, size);
      for (std::size_t degree = size - 1; degree > 0; degree /= 2) {
        Count sum = 0;
        for (std::size_t at = 0; at <= degree; ++at) {
          sum = static_cast<Count>((detail::Wide{one[at]} * other[degree - at] + sum) % modulus);
        }
        REQUIRE(product[degree] == sum);
      }
    }
  }
}

TEST_CASE("digits are spelled as the standard library does") {
  Dice dice(303);
  Takes numbers{0, largest};
  for (Pile power = 1; power < largest / 10; power *= 10) {
    numbers.insert(numbers.end(), {10 * power - 1, 10 * power});
  }
  for (Pile four = 0; four < 10000; ++four) {
    numbers.insert(numbers.end(), {10001 * four, dice.with_bits(four % 64 + 1)});
  }
  for (const Pile number : numbers) {
    std::array<char, 20> text{};
    REQUIRE(std::string(text.data(), detail::put_digits(text.data(), number)) ==
            std::to_string(number));
  }
}

}  // namespace
}  // namespace stones::test
