#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "engines/common/range_engine.hpp"

namespace stones::detail {

/// What one task of an engine has found, held until it is reported.
struct Digest {
  explicit Digest(std::pmr::memory_resource* memory)
      : narrow(memory), wide(memory), matches(memory) {}

  /// Of the piles first..last, from whichever vector is not empty.
  [[nodiscard]] Report report(Pile first, Pile last) const;

  void clear();

  std::pmr::vector<std::uint8_t> narrow;
  std::pmr::vector<std::uint16_t> wide;
  std::vector<CensusRow> rows;
  std::pmr::vector<Match> matches;
};

/// Turns "these piles are reached in k moves", for rising k, into each pile's smallest k. It keeps
/// one bitset for each binary digit of the answers, so a step costs a few operations per word. For
/// a census it only counts the bits.
class AnswerPlanes {
 public:
  explicit AnswerPlanes(std::pmr::memory_resource* memory) : words_(memory) {}

  /// Starts afresh, for `piles` piles from `first`, and answers up to `most`.
  void reset(Pile first, std::size_t piles, Count most, Stretch::Need need);

  /// Gives `moves` to each open pile whose bit is set; returns how many words of 64 piles still
  /// have an open one, which is quicker to count than the piles.
  std::size_t record(Count moves, const std::uint8_t* bits);

  /// The offsets of the piles without an answer, ascending.
  [[nodiscard]] std::vector<std::size_t> open_piles() const;

  /// Writes what was recorded, and the answers of some open piles, which must be below 65535. Any
  /// other pile gets 0, unless its bit is set in `impossible`, which may be null.
  void write(std::span<const Match> searched, const std::uint64_t* impossible, Digest& digest);

 private:
  struct Record;
  struct Tally;
  struct WriteBytes;

  std::size_t count(Answer moves, const std::uint8_t* bits);
  void write_wide(std::uint16_t* cells) const;

  /// Plane 0 marks the open piles; plane d + 1 holds binary digit d.
  [[nodiscard]] const std::uint64_t* plane(std::size_t index) const {
    return words_.data() + index * plane_words_;
  }

  std::pmr::vector<std::uint64_t> words_;
  std::vector<CensusRow> rows_;
  Pile first_ = 0;
  Count most_ = 0;
  bool only_counts_ = false;
  std::size_t plane_words_ = 0;
  std::size_t digits_ = 0;
};

}  // namespace stones::detail
