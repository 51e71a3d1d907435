#include "commands/answer_writer.hpp"

#include <algorithm>

#include "format/block_writer.hpp"

namespace stones::app {
namespace {

/// No pile above this has a play.
Pile last_possible_pile(Solver& solver, Pile first) {
  try {
    const Sighting last = solver.find(Landmark::last_possible, first);
    return last.is_endless ? ~Pile{0} : last.pile.value_or(0);
  } catch (const LimitError& error) {
    if (error.cause() != LimitError::Cause::overflow) throw;
    return ~Pile{0};
  }
}

}  // namespace

void AnswerWriter::write_header() {
  if (!std::exchange(has_header_, true)) context_.output.write(rows_.header());
}

void AnswerWriter::write_pile(Amount pile) {
  const Row row = context_.solver.row(pile);
  write_header();
  rows_.write(context_.output, row);
  ++written_;
  if (context_.output.is_flush_due()) context_.output.flush();
}

void AnswerWriter::write_piles(std::span<const Pile> piles) {
  // A question this large costs more than a write, and the next one may be long.
  constexpr Pile flush_from = Pile{1} << 40;
  Output& output = context_.output;
  if (!rows_.are_bare()) {
    return context_.solver.for_each_row(piles, [&](const Row& row) {
      if (written_++ == 0) write_header();
      rows_.write(output, row);
      if (row.pile >= flush_from) output.flush();
    });
  }
  context_.solver.for_each_answer(piles, [&](Pile pile, const Answer& answer) {
    if (written_++ == 0) write_header();
    if (!wording_ || (answer && !wording_->possible)) {
      rows_.write(output, pile, answer);
    } else {
      output.print("{}\n", answer ? wording_->possible.value_or("") : wording_->impossible);
    }
    if (pile >= flush_from) output.flush();
  });
}

void AnswerWriter::write_range(PileRange range, const std::optional<Only>& only) {
  if (!rows_.are_bare()) return write_rows(range, only);
  if (only) return write_matches(range, only->selection);
  BlockWriter writer(context_.output, context_.limits, rows_);
  context_.solver.for_each_block(range.first, range.last, [&](const Block& block) {
    write_header();
    writer.write(block);
  });
}

void AnswerWriter::write_matches(PileRange range, const Selection& selection) {
  Output& output = context_.output;
  write_header();
  context_.solver.for_each_match(
      range.first, range.last, selection, [&](std::span<const Match> matches) {
        for (std::size_t done = 0; done < matches.size(); done += AnswerRows::rows_at_once) {
          const auto some =
              matches.subspan(done, std::min(AnswerRows::rows_at_once, matches.size() - done));
          output.write_in_place(some.size() * AnswerRows::max_row_bytes,
                                [&](char* out) { return rows_.put(out, some); });
        }
        output.flush();  // The next may be long in coming.
      });
}

void AnswerWriter::write_rows(PileRange range, const std::optional<Only>& only) {
  Output& output = context_.output;
  if (only && counts(context_.question) && !only->selection.holds(0) &&
      !context_.arguments.has("--max")) {
    range.last = std::max(range.first, last_possible_pile(context_.solver, range.first));
  }
  context_.solver.for_each_row(range.first, range.last, [&](const Row& row) {
    if (!only || only->holds(row)) {
      write_header();
      rows_.write(output, row);
    }
    // Small piles come by the million, and to read the clock for each would take as long as to
    // count.
    if ((row.pile > 1 << 24 || row.pile % 256 == 0) && output.is_flush_due()) output.flush();
  });
  write_header();
}

}  // namespace stones::app
