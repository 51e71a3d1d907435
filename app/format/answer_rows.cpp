#include "format/answer_rows.hpp"

#include <algorithm>
#include <charconv>

namespace stones::app {
namespace {

constexpr std::array<std::array<char, 4>, 1000> three_digits = [] {
  std::array<std::array<char, 4>, 1000> digits{};
  for (std::size_t number = 0; number < digits.size(); ++number) {
    const auto digit = [&](std::size_t place) {
      return static_cast<char>('0' + number / place % 10);
    };
    digits[number] = {digit(100), digit(10), digit(1)};
  }
  return digits;
}();

char* put_text(char* out, std::string_view text) {
  return std::copy(text.begin(), text.end(), out);
}
char* put_number(char* out, std::uint64_t number) {
  return std::to_chars(out, out + 20, number).ptr;
}

}  // namespace

AnswerRows::AnswerRows(Format format, Shown in_text, const Amounts& amounts)
    : format_(format),
      amounts_(amounts),
      shows_pile_(format != Format::text || in_text != Shown::answer),
      shows_answer_(format != Format::text || in_text != Shown::pile) {
  for (Count moves = 0; moves <= impossible_tail; ++moves) {
    std::array<char, max_row_bytes> text{};
    const char* const end = spell_tail(text.data(), moves == impossible_tail ? Answer{} : moves);
    std::copy_n(text.begin(), tails_[moves].text.size(), tails_[moves].text.begin());
    tails_[moves].size = static_cast<unsigned char>(end - text.data());
  }
}

char* AnswerRows::put(char* out, const Block& block) const {
  for (std::size_t done = 0; done < block.size();) {
    const Pile first = block.first() + done;
    const Block rows = block.slice(done, std::min<Pile>(1000 - first % 1000, block.size() - done));
    if (first >= 1000 && amounts_.places == 0) {
      out = put_thousand(out, rows);
    } else {
      rows.for_each([&](Pile pile, Answer moves) { out = put(out, pile, moves); });
    }
    done += rows.size();
  }
  return out;
}

/// The piles differ only in their last three digits, so a row is three copies of fixed size.
[[gnu::flatten]] char* AnswerRows::put_thousand(char* out, const Block& rows) const {
  std::array<char, 32> text{};
  const auto size =
      static_cast<std::size_t>(put_head(text.data(), rows.first() / 1000) - text.data());
  const std::array<char, 32> head = text;  // A copy that `out` cannot alias stays in registers.
  const std::array<char, 4>* digits = &three_digits[rows.first() % 1000];
  const auto put_rows = [&]<std::size_t HeadBytes>() {
    rows.for_each([&](Pile, Answer moves) {
      std::memcpy(out, head.data(), HeadBytes);
      std::memcpy(out + size, digits++, 4);
      out = put_tail(out + size + 3, moves);
    });
  };
  if (size <= 8) {
    put_rows.operator()<8>();
  } else {
    put_rows.operator()<24>();
  }
  return out;
}

char* AnswerRows::put_head(char* out, Pile pile) const {
  return amounts_.put(format_ == Format::json ? put_text(out, "{\"n\":") : out, pile);
}

[[gnu::noinline]] char* AnswerRows::spell_tail(char* out, Answer moves) const {
  const bool json = format_ == Format::json;
  if (shows_answer_) {
    if (shows_pile_) out = put_text(out, json ? ",\"moves\":" : format_ == Format::csv ? "," : " ");
    out = moves ? put_number(out, *moves) : put_text(out, spell_answer(moves, format_));
  }
  return put_text(out, json ? "}\n" : "\n");
}

}  // namespace stones::app
