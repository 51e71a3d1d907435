#include "format/answer_rows.hpp"

#include <algorithm>

namespace stones::app {
namespace {

// The newline ends a row that shows only its pile. Any other row writes over it.
constexpr std::array<std::array<char, 4>, 1000> three_digits = [] {
  std::array<std::array<char, 4>, 1000> digits{};
  for (std::size_t number = 0; number < digits.size(); ++number) {
    const auto digit = [&](std::size_t place) {
      return static_cast<char>('0' + number / place % 10);
    };
    digits[number] = {digit(100), digit(10), digit(1), '\n'};
  }
  return digits;
}();

char* put_text(char* out, std::string_view text) {
  return std::copy(text.begin(), text.end(), out);
}

}  // namespace

AnswerRows::AnswerRows(Format format, Shown in_text, const Rules& rules)
    : format_(format),
      amounts_(rules.amounts),
      answers_(rules.answers),
      first_spelled_(answers_.places == 0 ? impossible_tail : 0),
      shows_pile_(format != Format::text || in_text != Shown::answer),
      shows_answer_(format != Format::text || in_text != Shown::pile) {
  const std::string name(rules.answer_name());
  if (format == Format::csv) header_ = "n," + name + '\n';
  if (shows_pile_) {
    before_answer_ = format == Format::json  ? ",\"" + name + "\":"
                     : format == Format::csv ? ","
                                             : " ";
  }
  for (Count moves = 0; moves <= impossible_tail; ++moves) {
    std::array<char, max_row_bytes> text{};
    const char* const end = spell_tail(text.data(), moves == impossible_tail ? Answer{} : moves);
    std::copy_n(text.begin(), tails_[moves].text.size(), tails_[moves].text.begin());
    tails_[moves].size = static_cast<unsigned char>(end - text.data());
  }
}

/// Puts the rows that for_each(visit) goes through, from `first` on. Their piles differ only in the
/// last three digits, so a row is three copies of fixed size.
template <class ForEach>
[[gnu::flatten]] char* AnswerRows::put_thousand(char* out, Pile first,
                                                const ForEach& for_each) const {
  if (first < 1000 || amounts_.places > 0) {
    for_each([&](Pile pile, const Answer& moves) { out = put(out, pile, moves); });
    return out;
  }
  std::array<char, 32> text{};
  const auto size = static_cast<std::size_t>(put_head(text.data(), first / 1000) - text.data());
  const std::array<char, 32> head = text;  // A copy that `out` cannot alias stays in registers.
  const Pile thousands = first / 1000 * 1000;
  const auto put_rows = [&]<std::size_t HeadBytes, bool HasTail>() {
    for_each([&](Pile pile, const Answer& moves) {
      std::memcpy(out, head.data(), HeadBytes);
      std::memcpy(out + size, &three_digits[pile - thousands], 4);
      out = HasTail ? put_tail(out + size + 3, moves) : out + size + 4;
    });
  };
  if (size > 8) {
    put_rows.template operator()<24, true>();
  } else if (shows_answer_) {
    put_rows.template operator()<8, true>();
  } else {
    put_rows.template operator()<8, false>();
  }
  return out;
}

char* AnswerRows::put(char* out, const Block& block) const {
  for (std::size_t done = 0; done < block.size();) {
    const Pile first = block.first() + done;
    const Block rows = block.slice(done, std::min<Pile>(1000 - first % 1000, block.size() - done));
    out = put_thousand(out, first, [&](const auto& visit) { rows.for_each(visit); });
    done += rows.size();
  }
  return out;
}

char* AnswerRows::put(char* out, std::span<const Match> matches) const {
  while (!matches.empty()) {
    const Pile first = matches[0].pile;
    const auto end = std::partition_point(matches.begin(), matches.end(), [&](const Match& match) {
      return match.pile - first < 1000 - first % 1000;
    });
    out = put_thousand(out, first, [rows = std::span(matches.begin(), end)](const auto& visit) {
      for (const Match& match : rows) visit(match.pile, match.moves);
    });
    matches = {end, matches.end()};
  }
  return out;
}

char* AnswerRows::put_head(char* out, Pile pile) const {
  return amounts_.put(format_ == Format::json ? put_text(out, "{\"n\":") : out, pile);
}

[[gnu::noinline]] char* AnswerRows::spell_tail(char* out, Answer moves) const {
  const bool json = format_ == Format::json;
  if (shows_answer_) {
    out = put_text(out, before_answer_);
    out = moves ? answers_.put(out, *moves) : put_text(out, json ? "null" : "-1");
  }
  return put_text(out, json ? "}\n" : "\n");
}

}  // namespace stones::app
