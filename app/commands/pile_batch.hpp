#pragma once

#include <optional>
#include <vector>

#include "commands/answer_writer.hpp"

namespace stones::app {

/// Answers a stream of piles. They go to the solver in batches, which lets it use threads and
/// weigh a table against searches.
class PileBatch {
 public:
  PileBatch(Context& context, Format format, const std::optional<Wording>& wording = {})
      : context_(context), writer_(context, format, AnswerRows::Shown::answer, wording) {}

  /// Lets the progress line cover the whole stream.
  void expect(Count piles) { expected_ = piles; }

  /// Answers each pile that `read` appends. If it throws, those before are answered first.
  void answer_all(const std::function<bool(std::vector<Pile>&, std::size_t size)>& read);

  /// Prints the answers to all piles so far.
  void answer_waiting();

 private:
  static constexpr std::size_t batch_size = 1 << 14;

  Context& context_;
  AnswerWriter writer_;
  std::vector<Pile> piles_;
  Count expected_ = 0;
};

}  // namespace stones::app
