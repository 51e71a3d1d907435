#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "stones/types.hpp"

namespace stones::detail {

/// Turns "these piles are reached in k moves", for rising k, into each pile's smallest k. It keeps
/// one bitset for each binary digit of the answers, so a step costs a few operations per word.
class AnswerPlanes {
 public:
  explicit AnswerPlanes(std::pmr::memory_resource* memory) : words_(memory) {}

  /// Starts afresh, for `piles` piles and answers up to `most`.
  void reset(std::size_t piles, Count most);

  /// Gives `moves` to each open pile whose bit is set; returns how many words of 64 piles still
  /// have an open one, which is quicker to count than the piles.
  std::size_t record(Count moves, const std::uint8_t* bits);

  /// The piles without an answer, ascending.
  [[nodiscard]] std::vector<std::size_t> open_piles() const;

  /// Writes every answer, and 0 for open piles. `cells` has room up to the next multiple of 64.
  void write(std::uint8_t* cells) const;
  void write(std::uint16_t* cells) const;

 private:
  struct Record;
  struct WriteBytes;

  /// Plane 0 marks the open piles; plane d + 1 holds binary digit d.
  [[nodiscard]] const std::uint64_t* plane(std::size_t index) const {
    return words_.data() + index * plane_words_;
  }

  std::pmr::vector<std::uint64_t> words_;
  std::size_t plane_words_ = 0;
  std::size_t digits_ = 0;
};

}  // namespace stones::detail
