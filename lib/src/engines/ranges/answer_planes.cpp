#include "engines/ranges/answer_planes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "arithmetic.hpp"
#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {

struct AnswerPlanes::Record {
  template <std::size_t>
  [[gnu::always_inline]] static std::size_t run(std::uint64_t* __restrict open, std::size_t words,
                                                Count moves, const std::uint8_t* bits) {
    constexpr std::size_t batch = 256;
    std::array<std::uint64_t, batch> fresh;
    std::size_t still_open = 0;
    for (std::size_t first = 0; first < words; first += batch) {
      const std::size_t size = std::min(batch, words - first);
      std::uint64_t any_fresh = 0;
      for (std::size_t at = 0; at < size; ++at) {
        load(fresh[at], bits + 8 * (first + at));
        any_fresh |= fresh[at] &= open[first + at];
        still_open += (open[first + at] ^= fresh[at]) != 0 ? 1U : 0U;
      }
      for (Count digits = any_fresh != 0 ? moves : 0; digits != 0; digits &= digits - 1) {
        const auto digit = static_cast<std::size_t>(std::countr_zero(digits));
        std::uint64_t* const plane = open + (digit + 1) * words + first;
        for (std::size_t at = 0; at < size; ++at) plane[at] |= fresh[at];
      }
    }
    return still_open;
  }
};

struct AnswerPlanes::Tally {
  template <std::size_t Bytes>
  [[gnu::always_inline]] static std::size_t run(std::uint64_t* __restrict open, std::size_t words,
                                                const std::uint8_t* bits, CensusRow& row) {
    const auto fresh_at = [&](std::size_t at) {
      std::uint64_t word = 0;
      load(word, bits + 8 * at);
      return word & open[at];
    };
    std::size_t still_open = 0;
    std::size_t at = 0;
    for (; at < words && fresh_at(at) == 0; ++at) still_open += open[at] != 0 ? 1U : 0U;
    if (at < words) row.first += 64 * at + static_cast<Pile>(std::countr_zero(fresh_at(at)));
    Count piles = 0;
    for (constexpr std::size_t batch = 30 * Bytes / 8; at + batch <= words; at += batch) {
      tally_batch<Vector<std::uint64_t, Bytes>>(open + at, bits + 8 * at, piles, still_open);
    }
    for (; at < words; ++at) {
      const std::uint64_t fresh = fresh_at(at);
      piles += static_cast<Count>(std::popcount(fresh));
      still_open += (open[at] ^= fresh) != 0 ? 1U : 0U;
    }
    row.piles = piles;
    return still_open;
  }

  /// Counts the bits of each byte side by side. After 30 vectors, a byte's count still fits it.
  template <class Words>
  [[gnu::always_inline]] static void tally_batch(std::uint64_t* open, const std::uint8_t* bits,
                                                 Count& piles, std::size_t& still_open) {
    constexpr std::size_t lanes = sizeof(Words) / 8;
    Words by_byte{};
    Words closed{};
    for (std::size_t at = 0; at < 30 * lanes; at += lanes) {
      Words own;
      Words fresh;
      load(own, open + at);
      load(fresh, bits + 8 * at);
      fresh &= own;
      store(open + at, own ^ fresh);
      closed -= reinterpret_cast<Words>(own == fresh);
      fresh -= fresh >> 1 & 0x5555555555555555;
      fresh = (fresh & 0x3333333333333333) + (fresh >> 2 & 0x3333333333333333);
      by_byte += (fresh + (fresh >> 4)) & 0x0F0F0F0F0F0F0F0F;
    }
    const Words by_pair = (by_byte & 0x00FF00FF00FF00FF) + (by_byte >> 8 & 0x00FF00FF00FF00FF);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      piles += by_pair[lane] * 0x0001000100010001 >> 48;
      still_open += 30 - closed[lane];
    }
  }
};

/// Spreads each bit to a byte: every lane picks the byte that holds its bit, and tests it.
struct AnswerPlanes::WriteBytes {
  template <std::size_t Bytes>
  [[gnu::always_inline]] static void run(const std::uint64_t* digit_planes, std::size_t words,
                                         std::size_t digits, std::uint8_t* cells) {
    using Lanes = Vector<std::uint8_t, Bytes>;
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(digit_planes);
    Lanes own_bit{};
    for (std::size_t lane = 0; lane < Bytes; ++lane) {
      own_bit[lane] = static_cast<std::uint8_t>(1U << lane % 8);
    }
    for (std::size_t at = 0; at < 8 * words; at += Bytes / 8) {
      Lanes answers{};
      for (std::size_t digit = digits; digit-- > 0;) {
        Lanes spread;
        spread_bytes(spread, bytes + digit * 8 * words + at);
        answers += answers - reinterpret_cast<Lanes>((spread & own_bit) == own_bit);
      }
      store(cells + 8 * at, answers);
    }
  }

  [[gnu::always_inline]] static void spread_bytes(Vector<std::uint8_t, 16>& lanes,
                                                  const std::uint8_t* from) {
    constexpr std::uint64_t eight_times = 0x0101010101010101;
    const Vector<std::uint64_t, 16> words{from[0] * eight_times, from[1] * eight_times};
    load(lanes, &words);
  }

  [[gnu::always_inline]] static void spread_bytes(Vector<std::uint8_t, 32>& lanes,
                                                  const std::uint8_t* from) {
    std::uint32_t four = 0;
    load(four, from);
    const Vector<std::uint32_t, 32> copies = Vector<std::uint32_t, 32>{} + four;
    load(lanes, &copies);
    shuffle<0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 18, 18, 18, 18, 18, 18, 18, 18, 19, 19,
            19, 19, 19, 19, 19, 19>(lanes, lanes, lanes);
  }
};

Report Digest::report(Pile first, Pile last) const {
  if (!narrow.empty()) return {last, BlockCells::wrap(first, narrow.data(), last - first + 1)};
  if (!wide.empty()) return {last, BlockCells::wrap(first, wide.data(), last - first + 1)};
  if (!rows.empty()) return {last, std::span<const CensusRow>(rows)};
  return {last, std::span<const Match>(matches)};
}

void Digest::clear() {
  narrow.clear();
  wide.clear();
  rows.clear();
  matches.clear();
}

void AnswerPlanes::reset(Pile first, std::size_t piles, Count most, Stretch::Need need) {
  first_ = first;
  most_ = most;
  only_counts_ = need == Stretch::Need::census;
  rows_.clear();
  plane_words_ = divide_up<std::size_t>(piles, 64);
  digits_ = only_counts_ ? 0 : static_cast<std::size_t>(std::bit_width(most));
  words_.assign((digits_ + 1) * plane_words_, 0);
  std::fill_n(words_.begin(), plane_words_, max_u64);
  words_[plane_words_ - 1] >>= 64 * plane_words_ - piles;
}

std::size_t AnswerPlanes::record(Count moves, const std::uint8_t* bits) {
  if (!only_counts_) return run_widest<Record>(words_.data(), plane_words_, moves, bits);
  return count(moves, bits);
}

std::size_t AnswerPlanes::count(Answer moves, const std::uint8_t* bits) {
  CensusRow row{moves, 0, first_};
  const std::size_t still_open = run_widest<Tally>(words_.data(), plane_words_, bits, row);
  if (row.piles > 0) rows_.push_back(row);
  return still_open;
}

std::vector<std::size_t> AnswerPlanes::open_piles() const {
  std::vector<std::size_t> piles;
  for (std::size_t at = 0; at < plane_words_; ++at) {
    for (std::uint64_t word = plane(0)[at]; word != 0; word &= word - 1) {
      piles.push_back(64 * at + static_cast<std::size_t>(std::countr_zero(word)));
    }
  }
  return piles;
}

void AnswerPlanes::write(std::span<const Match> searched, const std::uint64_t* impossible,
                         Digest& digest) {
  Count most = most_;
  for (const Match& match : searched) most = std::max(most, match.moves.value_or(0));
  const auto add_searched = [&]<class Cell>(std::pmr::vector<Cell>& cells) {
    for (std::size_t at = 0; impossible != nullptr && at < cells.size(); ++at) {
      if ((impossible[at / 64] >> at % 64 & 1) != 0) cells[at] = impossible_cell<Cell>;
    }
    for (const auto& [pile, moves] : searched) {
      cells[pile - first_] = moves ? static_cast<Cell>(*moves) : impossible_cell<Cell>;
    }
  };
  if (only_counts_) {
    if (impossible != nullptr) count({}, reinterpret_cast<const std::uint8_t*>(impossible));
    digest.rows = rows_;
    for (const Match& match : searched) digest.rows.push_back({match.moves, 1, match.pile});
  } else if (most < impossible_cell<std::uint8_t>) {
    digest.wide.clear();
    digest.narrow.resize(64 * plane_words_);
    run_widest<WriteBytes>(plane(1), plane_words_, digits_, digest.narrow.data());
    add_searched(digest.narrow);
  } else {
    digest.narrow.clear();
    digest.wide.resize(64 * plane_words_);
    write_wide(digest.wide.data());
    add_searched(digest.wide);
  }
}

void AnswerPlanes::write_wide(std::uint16_t* cells) const {
  for (std::size_t pile = 0; pile < 64 * plane_words_; ++pile) {
    std::uint64_t moves = 0;
    for (std::size_t digit = 0; digit < digits_; ++digit) {
      moves |= (plane(digit + 1)[pile / 64] >> pile % 64 & 1) << digit;
    }
    cells[pile] = static_cast<std::uint16_t>(moves);
  }
}

}  // namespace stones::detail
