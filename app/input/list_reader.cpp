#include "input/list_reader.hpp"

#include <string>
#include <utility>

#include "stones/errors.hpp"

namespace stones::app {
namespace {

// Beyond this, numbers are handed out before the verdict, so that memory stays bounded.
constexpr std::size_t most_held = 1 << 16;

}  // namespace

std::optional<Pile> ListReader::next_held() {
  bool is_table = false;
  try {
    while (may_be_table_ && held_.size() < most_held) is_table = hold_number();
  } catch (const InputError&) {
    may_be_table_ = false;
    error_ = std::current_exception();
  }
  if (is_table) {
    throw InputError(numbers_.where() + "this is a table of " + std::to_string(count_) +
                     " columns, not a list; cut out one column, as with \"cut -d, -f2\" or "
                     "\"awk '{print $2}'\"");
  }
  if (held_.empty()) {
    if (error_) std::rethrow_exception(error_);
    return std::nullopt;
  }
  const Pile number = held_.front();
  held_.pop_front();
  return number;
}

/// Returns whether that number ends a second line as long as the first.
bool ListReader::hold_number() {
  const std::optional<Pile> number = numbers_.next();
  if (!number) return may_be_table_ = false;
  held_.push_back(*number);
  ++count_;
  const bool line_ends = !numbers_.line_has_more();
  if (first_line_count_ > 0) {
    may_be_table_ = !line_ends && count_ < first_line_count_;
    return line_ends && count_ == first_line_count_;
  }
  if (line_ends) first_line_count_ = std::exchange(count_, 0);
  may_be_table_ = first_line_count_ != 1;
  return false;
}

}  // namespace stones::app
