// The word-parallel loops behind ranges, each against a loop over single numbers.
#include <doctest/doctest.h>

#include "engines/ranges/bits.hpp"
#include "engines/ranges/pending_piles.hpp"
#include "engines/ranges/residue_set.hpp"
#include "hunts/wanted_cells.hpp"
#include "numbers/factors.hpp"
#include "numbers/prime_sieve.hpp"
#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

Takes numbers_in(const std::vector<std::uint64_t>& words, Pile first) {
  Takes numbers;
  detail::for_each_bit(words, [&](std::size_t at) { numbers.push_back(first + at); });
  return numbers;
}

TEST_CASE("the prime sieve marks the odd primes of any segment") {
  Dice dice(60);
  const detail::PrimeSieve sieve(Pile{1} << 35, std::pmr::get_default_resource());
  for (Pile round = 0; round < 140; ++round) {
    const Pile first = round < 40 ? round : dice.between(0, Pile{1} << dice.between(6, 34));
    std::vector<std::uint64_t> words(dice.between(1, round % 10 == 0 ? 400 : 8));
    sieve.mark(first, 64 * words.size(), words.data());
    Takes primes;
    for (Pile number = first | 1; number < first + 64 * words.size(); number += 2) {
      if (detail::is_prime(number)) primes.push_back(number);
    }
    REQUIRE_MESSAGE((numbers_in(words, first) == primes), "from ", first);
  }
}

TEST_CASE("a progression sets its own bits and no others") {
  Dice dice(61);
  for (int round = 0; round < 2000; ++round) {
    const Pile first = dice.between(0, 300);
    const Pile last = dice.between(first, 511);
    const Pile step = round == 0 ? largest : dice.between(1, round % 2 == 0 ? 5 : 140);
    std::vector<std::uint64_t> words(8);
    detail::set_every(words.data(), first, last, step);
    Takes expected;
    for (Pile at = first; at <= last; ++at) {
      if ((at - first) % step == 0) expected.push_back(at);
    }
    REQUIRE_MESSAGE((numbers_in(words, 0) == expected), first, "..", last, " by ", step);
  }
}

TEST_CASE("clearing a run of bits leaves the others") {
  for (std::size_t first = 0; first <= 192; ++first) {
    for (std::size_t end = first; end <= 192; ++end) {
      std::vector<std::uint64_t> words(3, largest);
      detail::clear_bits(words, first, end);
      Takes expected;
      for (Pile at = 0; at < 192; ++at) {
        if (at < first || at >= end) expected.push_back(at);
      }
      REQUIRE_MESSAGE((numbers_in(words, 0) == expected), first, " to ", end);
    }
  }
}

TEST_CASE("the residues of sums are the sums of the residues") {
  Dice dice(62);
  for (int round = 0; round < 20; ++round) {
    // The first set repeats after a power of two, as those of primes and progressions do.
    const Pile period = Pile{1} << dice.between(1, 12);
    const Takes others{dice.between(0, 9999), dice.between(0, 9999), dice.between(0, 9999)};
    detail::ResidueSet one;
    detail::ResidueSet other;
    detail::ResidueSet sums;
    for (Pile number = dice.between(0, 99); number < 4096 + 100; number += period) {
      one.add(number);
      for (const Pile added : others) sums.add(number + added);
    }
    for (const Pile added : others) other.add(added);
    std::vector<std::uint64_t> kept(2000, largest);
    std::vector<std::uint64_t> expected = kept;
    (one + other).keep_in(kept, 0);
    sums.keep_in(expected, 0);
    REQUIRE((kept == expected));
  }
}

TEST_CASE_TEMPLATE("the wanted piles of a block are listed", Cell, std::uint8_t, std::uint16_t,
                   std::uint32_t, Answer) {
  Dice dice(63);
  const Takes bounds{0, 1, 3, 200, 254, 255, 256, 65'535, Pile{1} << 32, largest};
  for (int round = 0; round < 300; ++round) {
    const detail::Wanted wanted{bounds[dice.between(0, 9)], bounds[dice.between(0, 9)],
                                round % 2 == 0};
    std::vector<Cell> cells(dice.between(1, 200), detail::impossible_cell<Cell>);
    std::vector<std::pair<Pile, Answer>> expected;
    for (std::size_t at = 0; at < cells.size(); ++at) {
      const Answer moves = dice.between(0, 5) == 0 ? Answer{} : bounds[dice.between(0, 4)];
      if (moves) cells[at] = static_cast<std::uint8_t>(*moves);
      if (wanted.holds(moves)) expected.emplace_back(1000 + at, moves);
    }
    std::vector<Match> matches(cells.size());
    const Match* const end = detail::run_widest<detail::ListWantedCells>(
        std::span<const Cell>(cells), Pile{1000}, wanted, matches.data());
    std::vector<std::pair<Pile, Answer>> listed;
    for (const Match* match = matches.data(); match != end; ++match) {
      listed.emplace_back(match->pile, match->moves);
    }
    REQUIRE((listed == expected));
  }
}

TEST_CASE("a look-up among the primes skips only rests that are none") {
  Dice dice(77);
  Rig rig;
  constexpr std::size_t size = 1 << 16;
  std::vector<std::uint64_t> primes(2 * size / 64);
  for (std::size_t number = 0; number < 2 * size; ++number) {
    if (detail::is_prime(number)) detail::set_bit(primes.data(), number);
  }
  for (int round = 0; round < 400; ++round) {
    std::vector<std::int64_t> starts(round % 8 == 0 ? 64 : dice.between(1, 6));
    for (std::int64_t& start : starts) {
      start = static_cast<std::int64_t>(dice.between(0, round % 2 == 0 ? size : 20));
    }
    detail::BlockBits bits(size / 64);
    for (int pile = 0; pile < 30; ++pile) {
      detail::set_bit(bits.data(), dice.between(0, pile < 5 ? 13 : size - 1));
    }
    std::pmr::vector<std::uint32_t> offsets;
    detail::PendingPiles pending(bits, offsets);
    std::vector<std::uint32_t> expected(offsets.begin(), offsets.end());
    std::erase_if(expected, [&](std::uint32_t offset) {
      return std::any_of(starts.begin(), starts.end(), [&](std::int64_t start) {
        return detail::is_prime(static_cast<Pile>(start + offset));
      });
    });
    REQUIRE(pending.are_few());
    pending.drop_reached(detail::bytes_of(primes.data()), true, starts, rig.meter);
    REQUIRE(std::vector(offsets.begin(), offsets.end()) == expected);
  }
}

}  // namespace
}  // namespace stones::test
