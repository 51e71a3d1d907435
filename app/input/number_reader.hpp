#pragma once

#include <functional>
#include <optional>
#include <string>

#include "input/source.hpp"
#include "input/tokenizer.hpp"

namespace stones::app {

enum class Commas { may_group_thousands, always_separate };

/// Reads a file of numbers as people save them, in constant memory. Leading titles are skipped,
/// and a spelling with two meanings is refused.
class NumberReader final : public Numbers {
 public:
  using Note = std::function<void(const std::string&)>;

  /// A source without a name is an argument: it has no titles, and messages give no line.
  NumberReader(Source bytes, Note note, Commas commas = Commas::may_group_thousands);

  void append_ready(std::vector<Pile>& numbers, std::size_t size) override {
    tokens_.take_plain_numbers(numbers, size);
  }
  [[nodiscard]] std::string where() const override { return tokens_.where(); }

  /// Whether the line of the last number has another.
  bool line_has_more() { return tokens_.find_token_in_line(); }

 private:
  bool read(Pile& number) override;
  void skip_titles();
  Pile take_spelled_number();

  bool expects_titles_;
  Tokenizer tokens_;
  Note note_;
  Commas commas_;
  bool noted_rounding_ = false;
};

}  // namespace stones::app
