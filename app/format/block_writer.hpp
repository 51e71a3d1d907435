#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "format/answer_rows.hpp"
#include "output/output.hpp"
#include "stones/limits.hpp"

namespace stones::app {

/// Writes the rows of a range. Threads format large blocks a page at a time.
class BlockWriter {
 public:
  BlockWriter(Output& output, const Limits& limits, const AnswerRows& rows);

  void write(const Block& block);

 private:
  static constexpr std::size_t rows_per_page = 1 << 14;

  struct Page {
    std::unique_ptr<char[]> text{new char[rows_per_page * AnswerRows::max_row_bytes]};
    std::string_view written;
  };

  void write_in_parallel(const Block& block);

  Output& output_;
  const AnswerRows& rows_;
  unsigned threads_;
  std::vector<Page> pages_;
};

}  // namespace stones::app
