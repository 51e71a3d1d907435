#pragma once

#include "context.hpp"
#include "input/amount_reader.hpp"
#include "input/input_file.hpp"

namespace stones::app {

/// The piles of `solve` and `path`: the operands, or else --input or standard input.
class PileInput {
 public:
  /// `before_waiting` is called whenever the next pile may be long in coming.
  PileInput(Context& context, const std::function<void()>& before_waiting);

  /// Appends at least one pile, and perhaps more until there are `size`; false at the end.
  bool read(std::vector<Pile>& piles, std::size_t size);

  /// One pile, which may be negative if a take is.
  std::optional<Amount> next();

 private:
  const Rules& rules_;
  std::span<const std::string> operands_;
  std::optional<InputFile> file_;
  std::optional<AmountReader> reader_;
};

}  // namespace stones::app
