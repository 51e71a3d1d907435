#pragma once

#include <optional>
#include <vector>

#include "context.hpp"
#include "format/answer_rows.hpp"

namespace stones::app {

/// Answers a stream of piles. They go to the solver in batches, which lets it use threads and
/// weigh a table against searches.
class PileBatch {
 public:
  PileBatch(Context& context, Format format)
      : context_(context), rows_(format, AnswerRows::Shown::answer) {}

  /// Lets the progress line cover the whole stream.
  void expect(Count piles) { expected_ = piles; }

  /// Answers each pile that the reader gives. If it throws, those before are answered first.
  template <class Reader>
  void answer_all(Reader& reader) {
    try {
      while (const std::optional<Pile> pile = reader.next()) {
        piles_.push_back(*pile);
        reader.append_ready(piles_, batch_size);
        if (piles_.size() == batch_size) answer_waiting();
      }
    } catch (...) {
      answer_waiting();
      throw;
    }
    answer_waiting();
    if (answered_ == 0) context_.output.write(rows_.header());
  }

  /// Prints the answers to all piles so far.
  void answer_waiting();

 private:
  static constexpr std::size_t batch_size = 1 << 14;

  Context& context_;
  AnswerRows rows_;
  std::vector<Pile> piles_;
  Count expected_ = 0;
  Count answered_ = 0;
};

}  // namespace stones::app
