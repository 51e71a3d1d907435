#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "format/answer_rows.hpp"
#include "settings/question.hpp"
#include "settings/wording.hpp"

namespace stones::app {

/// Writes rows that have more than a pile and its answer: a total, a count, or both.
class TotalRows {
 public:
  /// A contest's `wording` is for bare answers in text.
  TotalRows(Output& output, Format format, AnswerRows::Shown in_text, const Rules& rules,
            const Asked& asked, const std::optional<Wording>& wording = {});

  /// Once, if the format has one.
  void write_header();

  void write(Amount pile, const std::optional<Reached>& reached, std::string_view plays);

 private:
  /// What stands before a value. It is copied whole, which is quicker than by its size.
  struct Lead {
    std::array<char, 16> text{};
    std::size_t size = 0;
    bool is_shown = false;

    char* put(char* out) const {
      std::memcpy(out, text.data(), text.size());
      return out + size;
    }
  };

  Output& output_;
  Amounts amounts_;
  Amounts answers_;
  std::string header_;
  std::string no_total_;
  Wording wording_;
  bool is_json_;
  Lead pile_;
  Lead total_;
  Lead answer_;
  Lead plays_;
};

}  // namespace stones::app
