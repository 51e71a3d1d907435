#include "commands/answer_writer.hpp"

#include <algorithm>

#include "commands/total_writer.hpp"
#include "format/block_writer.hpp"

namespace stones::app {
namespace {

using Shown = AnswerRows::Shown;

// A question this large costs more than a write, and the next one may be long.
constexpr Pile flush_from = Pile{1} << 40;

class LengthWriter final : public AnswerWriter {
 public:
  LengthWriter(Context& context, Format format, Shown in_text, std::optional<Wording> wording)
      : context_(context), rows_(format, in_text, context.rules), wording_(std::move(wording)) {}

  void write_piles(std::span<const Pile> piles) override {
    Output& output = context_.output;
    if (piles.empty()) output.write(rows_.header());
    context_.solver.for_each_answer(piles, [&](Pile pile, const Answer& moves) {
      if (written_++ == 0) output.write(rows_.header());
      if (!wording_ || (moves && !wording_->possible)) {
        rows_.write(output, pile, moves);
      } else {
        output.print("{}\n", moves ? wording_->possible.value_or("") : wording_->impossible);
      }
      if (pile >= flush_from) output.flush();
    });
  }

  void write_range(PileRange range) override {
    BlockWriter writer(context_.output, context_.limits, rows_);
    context_.solver.for_each_block(range.first, range.last,
                                   [&](const Block& block) { writer.write(block); });
  }

  void write_matches(PileRange range, const Only& only) override {
    Output& output = context_.output;
    output.write(rows_.header());
    const auto write = [&](std::span<const Match> matches) {
      for (std::size_t done = 0; done < matches.size(); done += AnswerRows::rows_at_once) {
        const auto some =
            matches.subspan(done, std::min(AnswerRows::rows_at_once, matches.size() - done));
        output.write_in_place(some.size() * AnswerRows::max_row_bytes,
                              [&](char* out) { return rows_.put(out, some); });
      }
      output.flush();  // The next may be long in coming.
    };
    context_.solver.for_each_match(range.first, range.last, only.selection, write);
  }

 private:
  Context& context_;
  AnswerRows rows_;
  std::optional<Wording> wording_;
};

class CountWriter final : public AnswerWriter {
 public:
  CountWriter(Context& context, Format format, Shown in_text)
      : context_(context), rows_(context.output, format, in_text, context.rules, context.asked) {}

  void write_piles(std::span<const Pile> piles) override {
    if (piles.empty()) rows_.write_header();
    context_.solver.for_each_count(piles, [&](Pile pile, Answer moves, std::string_view plays) {
      write(pile, moves, plays);
      ++written_;
      if (pile >= flush_from) context_.output.flush();
    });
  }

  void write_range(PileRange range) override { write_counts(range, nullptr); }

  void write_matches(PileRange range, const Only& only) override {
    // Beyond the last possible pile, every count is 0.
    if (!only.holds("0") && !context_.arguments.has("--max")) {
      range.last = std::max(range.first, last_possible(range.first));
    }
    write_counts(range, &only);
  }

 private:
  [[nodiscard]] Pile last_possible(Pile first) const {
    try {
      const Sighting last = context_.solver.find(Landmark::last_possible, first);
      return last.is_endless ? ~Pile{0} : last.pile.value_or(0);
    } catch (const LimitError& error) {
      if (error.cause() != LimitError::Cause::overflow) throw;
      return ~Pile{0};
    }
  }

  void write_counts(PileRange range, const Only* only) {
    Output& output = context_.output;
    context_.solver.for_each_count(
        range.first, range.last, [&](Pile pile, Answer moves, std::string_view plays) {
          if (only == nullptr || only->holds(plays)) write(pile, moves, plays);
          // Small piles come by the million, and to read the clock for each would take as long as
          // to count.
          if ((pile > 1 << 24 || pile % 256 == 0) && output.is_flush_due()) output.flush();
        });
    rows_.write_header();
  }

  void write(Pile pile, Answer moves, std::string_view plays) {
    rows_.write(pile, moves ? std::optional(Reached{pile, *moves}) : std::nullopt, plays);
  }

  Context& context_;
  TotalRows rows_;
};

}  // namespace

std::unique_ptr<AnswerWriter> AnswerWriter::make(Context& context, Format format, Shown in_text,
                                                 const std::optional<Wording>& wording) {
  if (context.asked.side != Side::exactly) {
    return std::make_unique<TotalWriter>(context, format, in_text, wording);
  }
  if (context.asked.counts) return std::make_unique<CountWriter>(context, format, in_text);
  return std::make_unique<LengthWriter>(context, format, in_text, wording);
}

}  // namespace stones::app
