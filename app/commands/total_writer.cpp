#include "commands/total_writer.hpp"

#include "arithmetic.hpp"

namespace stones::app {

TotalWriter::TotalWriter(Context& context, Format format, AnswerRows::Shown in_text,
                         const std::optional<Wording>& wording)
    : context_(context),
      rows_(context.output, format, in_text, context.rules, context.asked, wording) {}

void TotalWriter::write_pile(Amount pile) {
  Solver& solver = context_.solver;
  const bool counts = context_.asked.counts;
  const bool is_exact = context_.asked.side == Side::exactly;
  // The count comes first where it can, since a question with no end of plays is refused at once.
  std::string plays = counts && is_exact ? solver.count(pile) : "0";
  const std::optional<Reached> reached = solver.reach(pile, context_.asked.side);
  if (counts && !is_exact && reached) plays = solver.count(reached->total);
  rows_.write(pile, reached, plays);
  ++written_;
  if (context_.output.is_flush_due()) context_.output.flush();
}

void TotalWriter::write_piles(std::span<const Pile> piles) {
  if (piles.empty()) rows_.write_header();
  for (const Pile pile : piles) write_pile(pile);
}

void TotalWriter::write_rows(PileRange range, const Only* only) {
  const bool counts = context_.asked.counts;
  const auto write_if_kept = [&](Pile pile, const std::optional<Reached>& reached) {
    const std::string_view plays =
        counts && reached ? std::string_view(count_in_range(reached->total, range.last)) : "0";
    if (only == nullptr ||
        (counts ? only->holds(plays)
                : only->selection.holds(reached ? Answer{reached->answer} : std::nullopt))) {
      rows_.write(pile, reached, plays);
    }
    if ((counts || pile % 256 == 0) && context_.output.is_flush_due()) context_.output.flush();
  };
  context_.solver.for_each_reached(range.first, range.last, context_.asked.side, write_if_kept);
  rows_.write_header();
}

const std::string& TotalWriter::count_in_range(Amount total, Pile last) {
  if (total < first_counted_ || total >= first_counted_ + std::ssize(counts_)) {
    const Pile more = std::clamp<Pile>(4 * counts_.size(), 16, 1 << 14);
    first_counted_ = total;
    counts_.clear();
    if (total < 0 || total > last) return counts_.emplace_back(context_.solver.count(total));
    const auto first = static_cast<Pile>(total);
    context_.solver.for_each_count(
        first, detail::last_within(first, more, last),
        [&](Pile, Answer, std::string_view plays) { counts_.emplace_back(plays); });
  }
  return counts_[static_cast<std::size_t>(total - first_counted_)];
}

}  // namespace stones::app
