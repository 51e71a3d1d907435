#include "commands/total_writer.hpp"

#include "arithmetic.hpp"

namespace stones::app {

TotalWriter::TotalWriter(Context& context, Format format, AnswerRows::Shown in_text,
                         std::string impossible)
    : context_(context),
      format_(format),
      shows_pile_(format != Format::text || in_text != AnswerRows::Shown::answer),
      shows_answer_(format != Format::text ||
                    (in_text != AnswerRows::Shown::pile && !context.asked.counts)),
      impossible_(std::move(impossible)) {}

void TotalWriter::write_pile(Amount pile) {
  Solver& solver = context_.solver;
  const bool counts = context_.asked.counts;
  const bool is_exact = context_.asked.side == Side::exactly;
  // The count comes first where it can, since a question with no end of plays is refused at once.
  std::string plays = counts && is_exact ? solver.count(pile) : "0";
  const std::optional<Reached> reached = solver.reach(pile, context_.asked.side);
  if (counts && !is_exact && reached) plays = solver.count(reached->total);
  write(pile, reached, plays);
  ++written_;
  if (context_.output.is_flush_due()) context_.output.flush();
}

void TotalWriter::write_piles(std::span<const Pile> piles) {
  if (piles.empty()) write_header();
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
      write(pile, reached, plays);
    }
    if ((counts || pile % 256 == 0) && context_.output.is_flush_due()) context_.output.flush();
  };
  context_.solver.for_each_reached(range.first, range.last, context_.asked.side, write_if_kept);
  write_header();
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

void TotalWriter::write_header() {
  if (format_ != Format::csv || std::exchange(has_header_, true)) return;
  context_.output.print("n,{}{}{}\n", context_.asked.side == Side::exactly ? "" : "total,",
                        context_.rules.answer_name(), context_.asked.counts ? ",plays" : "");
}

void TotalWriter::write(Amount pile, const std::optional<Reached>& reached,
                        std::string_view plays) {
  write_header();
  const Rules& rules = context_.rules;
  const bool is_json = format_ == Format::json;
  row_.clear();
  const auto add = [&](std::string_view key, std::string_view value) {
    if (!row_.empty() || is_json) row_ += row_.empty() ? '{' : format_ == Format::text ? ' ' : ',';
    if (is_json) row_.append("\"").append(key).append("\":");
    row_ += value;
  };
  if (shows_pile_) add("n", rules.amounts.spell(pile));
  if (format_ != Format::text && context_.asked.side != Side::exactly) {
    add("total", reached ? rules.amounts.spell(reached->total) : is_json ? "null" : "");
  }
  if (shows_answer_ && reached) add(rules.answer_name(), Spelled(reached->answer, rules.answers));
  if (shows_answer_ && !reached) {
    add(rules.answer_name(), impossible_.empty() ? spell_answer({}, format_) : impossible_);
  }
  if (context_.asked.counts) add("plays", plays);
  context_.output.write(row_.append(is_json ? "}\n" : "\n"));
}

}  // namespace stones::app
