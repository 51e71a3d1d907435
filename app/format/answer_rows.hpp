#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>

#include "format/format.hpp"
#include "output/output.hpp"
#include "settings/question.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// Formats rows, one a line. Each put() returns the end of what it wrote, and
/// may scribble a little beyond it, within max_row_bytes for each row.
class AnswerRows {
 public:
  static constexpr std::size_t max_row_bytes = 64;

  /// So many rows take at most half of the output's buffer.
  static constexpr std::size_t rows_at_once = Output::capacity / 2 / max_row_bytes;

  /// What a line of text shows. A count takes the place of the answer, and is always shown. CSV and
  /// JSON show everything.
  enum class Shown { both, pile, answer };

  AnswerRows(Format format, Shown in_text, const Rules& rules, const Question& question);

  /// Whether a row shows no more than a pile and a short answer, as all but the last write() need.
  [[nodiscard]] bool are_bare() const {
    return before_total_.empty() && !counts_ && longest_name_ <= 24;
  }

  [[nodiscard]] std::string_view header() const { return header_; }

  char* put(char* out, Pile pile, const Answer& moves) const {
    return put_tail(shows_pile_ ? put_head(out, pile) : out, moves);
  }

  void write(Output& output, Pile pile, const Answer& moves) const {
    output.write_in_place(max_row_bytes, [&](char* out) { return put(out, pile, moves); });
  }

  void write(Output& output, const Row& row) const;

  /// The fast paths, for rows that show their pile. The matches ascend.
  char* put(char* out, const Block& block) const;
  char* put(char* out, std::span<const Match> matches) const;

 private:
  /// All that follows the pile, ready to be copied in one move.
  struct Tail {
    std::array<char, 15> text;
    unsigned char size;
  };
  static constexpr Count impossible_tail = 255;

  char* put_head(char* out, Pile pile) const;
  template <class ForEach>
  char* put_thousand(char* out, Pile first, const ForEach& for_each) const;
  char* put_short_rows(char* out, const Block& rows) const;
  char* put_answer(char* out, Answer answer) const;
  char* spell_tail(char* out, Answer moves) const;

  char* put_tail(char* out, const Answer& moves) const {
    if (moves && *moves >= first_spelled_) return spell_tail(out, *moves);
    const Tail& tail = tails_[moves.value_or(impossible_tail)];
    std::memcpy(out, &tail, sizeof tail);
    return out + tail.size;
  }

  Format format_;
  Amounts amounts_;
  Amounts answers_;
  Count first_spelled_;             // The answers from this on have no ready tail.
  std::vector<std::string> names_;  // If they are the answers.
  std::size_t longest_name_ = 0;
  std::string header_;
  std::string before_total_;
  std::string before_answer_;
  std::string before_count_;
  bool counts_;
  bool shows_pile_;
  bool shows_answer_;
  std::array<Tail, impossible_tail + 1> tails_;

  // The same for put_short_rows(): what turns a word of three digits and a newline into the end of
  // a row.
  std::array<std::uint64_t, impossible_tail + 1> short_tails_{};
  std::array<std::size_t, impossible_tail + 1> short_sizes_{};
};

}  // namespace stones::app
