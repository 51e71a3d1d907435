#pragma once

#include <utility>
#include <vector>

#include "engines/common/range_engine.hpp"
#include "runtime/block_cells.hpp"

namespace stones::detail {

/// Gathers the answers of consecutive piles into reports. Quick answers go out together, and slow
/// ones as they come.
class BlockMaker {
 public:
  /// Calls fill(maker), which adds the answers from `first` on. What it has found before a limit
  /// strikes is not lost. Returns the last pile reported, if any.
  template <class Fill>
  static std::optional<Pile> run(Pile first, Meter& meter, const Deliver& deliver,
                                 const Fill& fill) {
    BlockMaker maker(first, meter, deliver);
    try {
      fill(maker);
    } catch (...) {
      maker.flush();
      throw;
    }
    maker.flush();
    return maker.next_ == first ? std::nullopt : std::optional(static_cast<Pile>(maker.next_ - 1));
  }

  [[nodiscard]] Signed next() const { return next_ + answers_.size(); }

  /// The place for the next pile's answer. A temporary would stall each copy.
  Answer& add() { return answers_.emplace_back(); }

  /// Returns whether more answers are wanted.
  bool flush_if_due() {
    if (answers_.size() >= 1 << 15 || meter_.steps() - flushed_at_ > 1 << 22) flush();
    return is_wanted_;
  }

 private:
  BlockMaker(Pile first, Meter& meter, const Deliver& deliver)
      : next_(first), meter_(meter), deliver_(deliver), flushed_at_(meter.steps()) {}

  void flush() {
    const OnExit clear([&] { answers_.clear(); });
    flushed_at_ = meter_.steps();
    if (answers_.empty() || !is_wanted_) return;
    const Block block =
        BlockCells::wrap(static_cast<Pile>(next_), answers_.data(), answers_.size());
    next_ = next();
    is_wanted_ = deliver_({block.last(), block});
  }

  Signed next_;
  Meter& meter_;
  const Deliver& deliver_;
  std::vector<Answer> answers_;
  Steps flushed_at_;
  bool is_wanted_ = true;
};

}  // namespace stones::detail
