#pragma once

#include "commands/answer_writer.hpp"
#include "format/total_rows.hpp"

namespace stones::app {

/// Writes the rows of piles that may be negative, or that another total may serve.
class TotalWriter final : public AnswerWriter {
 public:
  TotalWriter(Context& context, Format format, AnswerRows::Shown in_text,
              const std::optional<Wording>& wording = {});

  void write_pile(Amount pile);
  void write_piles(std::span<const Pile> piles) override;
  void write_range(PileRange range) override { write_rows(range, nullptr); }
  void write_matches(PileRange range, const Only& only) override { write_rows(range, &only); }

 private:
  void write_rows(PileRange range, const Only* only);

  /// Neighbouring totals are counted together, since one table may serve them all.
  const std::string& count_in_range(Amount total, Pile last);

  Context& context_;
  TotalRows rows_;
  Amount first_counted_ = 0;
  std::vector<std::string> counts_;
};

}  // namespace stones::app
