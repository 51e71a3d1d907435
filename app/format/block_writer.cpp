#include "format/block_writer.hpp"

#include <algorithm>

#include "arithmetic.hpp"
#include "pipeline.hpp"

namespace stones::app {
namespace {

/// Rows cost less than answers, which keep every thread busy already. Each thread's two pages
/// must also fit in the program's share of the memory.
unsigned formatting_threads(const Limits& limits) {
  const std::uint64_t affordable = limits.max_memory / (64 << 20);
  return static_cast<unsigned>(
      std::max<std::uint64_t>(std::min<std::uint64_t>((limits.threads + 1) / 2, affordable), 1));
}

}  // namespace

BlockWriter::BlockWriter(Output& output, const Limits& limits, const AnswerRows& rows)
    : output_(output), rows_(rows), threads_(formatting_threads(limits)) {}

void BlockWriter::write(const Block& block) {
  if (threads_ > 1 && block.size() >= 8 * rows_per_page) {
    write_in_parallel(block);
  } else {
    // Rows are spelled by the thousand, so no piece should cross one.
    constexpr std::size_t piece = 500;
    static_assert(piece <= AnswerRows::rows_at_once);
    for (std::size_t done = 0, size = 0; done < block.size(); done += size) {
      size = std::min<Pile>(piece - (block.first() + done) % piece, block.size() - done);
      const Block rows = block.slice(done, size);
      output_.write_in_place(rows.size() * AnswerRows::max_row_bytes,
                             [&](char* out) { return rows_.put(out, rows); });
    }
  }
  output_.flush();
}

void BlockWriter::write_in_parallel(const Block& block) {
  pages_.resize(2 * std::size_t{threads_});
  detail::run_pipeline(
      {detail::divide_up(block.size(), rows_per_page), threads_, pages_.size()},
      [&](const detail::Task& task) {
        const std::size_t done = task.index * rows_per_page;
        char* const text = pages_[task.slot].text.get();
        const Block rows = block.slice(done, std::min(rows_per_page, block.size() - done));
        pages_[task.slot].written = {text, rows_.put(text, rows)};
      },
      [&](const detail::Task& task) {
        output_.write(pages_[task.slot].written);
        return true;
      });
}

}  // namespace stones::app
