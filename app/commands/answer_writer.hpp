#pragma once

#include <span>

#include "context.hpp"
#include "format/answer_rows.hpp"
#include "settings/wording.hpp"

namespace stones::app {

/// Asks the context's question about piles, and writes one row for each. The header comes before
/// the first row.
class AnswerWriter {
 public:
  /// A contest's `wording` is for bare answers in text.
  AnswerWriter(Context& context, Format format, AnswerRows::Shown in_text,
               std::optional<Wording> wording = {})
      : context_(context),
        rows_(format, in_text, context.rules, context.question),
        wording_(std::move(wording)) {}

  void write_pile(Amount pile);
  void write_piles(std::span<const Pile> piles);

  /// Every pile of the range, or `only` some.
  void write_range(PileRange range, const std::optional<Only>& only);

  /// Unless it has been written.
  void write_header();

  /// How many rows the first two have written.
  [[nodiscard]] Count written() const { return written_; }

 private:
  void write_matches(PileRange range, const Selection& selection);
  void write_rows(PileRange range, const std::optional<Only>& only);

  Context& context_;
  AnswerRows rows_;
  std::optional<Wording> wording_;
  Count written_ = 0;
  bool has_header_ = false;
};

}  // namespace stones::app
