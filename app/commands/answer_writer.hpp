#pragma once

#include <memory>
#include <span>
#include <string>

#include "context.hpp"
#include "format/answer_rows.hpp"
#include "settings/wording.hpp"

namespace stones::app {

/// Asks the context's question about piles, and writes one row for each: its answer, or its number
/// of plays.
class AnswerWriter {
 public:
  /// A contest's `wording` is for bare answers in text.
  static std::unique_ptr<AnswerWriter> make(Context& context, Format format,
                                            AnswerRows::Shown in_text,
                                            const std::optional<Wording>& wording = {});

  AnswerWriter() = default;
  AnswerWriter(const AnswerWriter&) = delete;
  AnswerWriter& operator=(const AnswerWriter&) = delete;
  virtual ~AnswerWriter() = default;

  /// Each writes the header before the first row. With no piles, this one writes it at once.
  virtual void write_piles(std::span<const Pile> piles) = 0;
  virtual void write_range(PileRange range) = 0;
  virtual void write_matches(PileRange range, const Only& only) = 0;

  /// How many rows write_piles() has written.
  [[nodiscard]] Count written() const { return written_; }

 protected:
  Count written_ = 0;
};

}  // namespace stones::app
