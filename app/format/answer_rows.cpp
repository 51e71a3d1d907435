#include "format/answer_rows.hpp"

#include <algorithm>

namespace stones::app {
namespace {

/// As text, with the first digit in the lowest byte. A newline follows, which ends a row that shows
/// only its pile. Any other row writes over it.
constexpr std::array<std::uint32_t, 1000> three_digits = [] {
  std::array<std::uint32_t, 1000> digits{};
  for (std::size_t number = 0; number < digits.size(); ++number) {
    digits[number] = static_cast<std::uint32_t>(detail::eight_digits(number) >> 40 | 0x0A303030);
  }
  return digits;
}();

char* put_text(char* out, std::string_view text) {
  for (const char c : text) *out++ = c;  // These are too short to repay a call to memcpy.
  return out;
}

}  // namespace

AnswerRows::AnswerRows(Format format, Shown in_text, const Rules& rules, const Question& question)
    : format_(format),
      amounts_(rules.amounts),
      answers_(rules.answers),
      first_spelled_(answers_.places == 0 && !rules.answers_are_names() ? impossible_tail : 0),
      counts_(counts(question)),
      shows_pile_(format != Format::text || in_text != Shown::answer),
      shows_answer_(format != Format::text || (in_text != Shown::pile && !counts_)) {
  std::string keys = "n";
  const auto add_column = [&](std::string_view key) -> std::string {
    keys.append(",").append(key);
    if (format == Format::json) return fmt::format(",\"{}\":", key);
    return format == Format::csv ? "," : shows_pile_ ? " " : "";
  };
  if (format != Format::text && question.side != Side::exactly) before_total_ = add_column("total");
  before_answer_ = add_column(rules.answer_name());
  if (counts_) before_count_ = add_column("plays");
  if (format == Format::csv) header_ = keys + '\n';
  for (Count player = 0; rules.answers_are_names() && player < rules.names.size(); ++player) {
    longest_name_ =
        std::max(longest_name_, names_.emplace_back(spell_answer(player, format, rules)).size());
  }
  for (Count moves = 0; moves <= impossible_tail && names_.empty(); ++moves) {
    std::array<char, max_row_bytes> text{};
    const char* const end = spell_tail(text.data(), moves == impossible_tail ? Answer{} : moves);
    std::copy_n(text.begin(), tails_[moves].text.size(), tails_[moves].text.begin());
    tails_[moves].size = static_cast<unsigned char>(end - text.data());
    std::memcpy(&short_tails_[moves], text.data(), 5);
    short_tails_[moves] = (short_tails_[moves] ^ '\n') << 24;
    short_sizes_[moves] = tails_[moves].size;
  }
}

void AnswerRows::write(Output& output, const Row& row) const {
  constexpr std::size_t longest_copied_count = 64;
  const bool json = format_ == Format::json;
  const auto put_amount = [&](char* out, Amount amount) {
    if (amount < 0) *out++ = '-';
    return amounts_.put(out, static_cast<Pile>(amount < 0 ? -amount : amount));
  };
  const auto put_end = [&](char* out) {
    if (json) *out++ = '}';
    *out = '\n';
    return out + 1;
  };
  const bool is_short = row.count.size() <= longest_copied_count;
  output.write_in_place(4 * max_row_bytes + longest_name_, [&](char* out) {
    if (shows_pile_) out = put_amount(json ? put_text(out, "{\"n\":") : out, row.pile);
    if (!before_total_.empty()) {
      out = put_text(out, before_total_);
      out = row.answer ? put_amount(out, row.total) : put_text(out, json ? "null" : "");
    }
    out = put_text(put_answer(out, row.answer), before_count_);
    return is_short ? put_end(put_text(out, row.count)) : out;
  });
  if (!is_short) output.print("{}{}\n", row.count, json ? "}" : "");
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

/// The same in a few instructions for each row, if its last digits and its tail fit one word, and
/// its head another. Otherwise it puts nothing.
char* AnswerRows::put_short_rows(char* out, const Block& rows) const {
  const Pile first = rows.first();
  if (format_ == Format::json || amounts_.places > 0 || first_spelled_ == 0 || first < 1000 ||
      first >= 100'000'000'000) {
    return out;
  }
  constexpr std::uint8_t too_long = impossible_tail - 1;
  std::array<std::uint8_t, 1000> all_tails;
  const std::span tails(all_tails.data(), rows.size());
  rows.for_each([tail = tails.data()](Pile, const Answer& moves) mutable {
    *tail++ =
        static_cast<std::uint8_t>(moves ? std::min<Count>(*moves, too_long) : impossible_tail);
  });
  if (std::memchr(tails.data(), too_long, tails.size()) != nullptr) return out;

  const auto size = static_cast<std::size_t>(put_head(out, first / 1000) - out);
  std::uint64_t head = 0;
  std::memcpy(&head, out, sizeof head);
  const std::uint32_t* const digits = &three_digits[first % 1000];
#pragma GCC unroll 8
  for (std::size_t at = 0; at < tails.size(); ++at) {
    const std::uint8_t tail = tails[at];
    const std::uint64_t end = digits[at] ^ short_tails_[tail];
    std::memcpy(out, &head, sizeof head);
    std::memcpy(out + size, &end, sizeof end);
    out += size + 3 + short_sizes_[tail];
  }
  return out;
}

char* AnswerRows::put(char* out, const Block& block) const {
  for (std::size_t done = 0; done < block.size();) {
    const Pile first = block.first() + done;
    const Block rows = block.slice(done, std::min<Pile>(1000 - first % 1000, block.size() - done));
    char* const end = put_short_rows(out, rows);
    out = end != out ? end
                     : put_thousand(out, first, [&](const auto& visit) { rows.for_each(visit); });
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

char* AnswerRows::put_answer(char* out, Answer answer) const {
  if (!shows_answer_) return out;
  out = put_text(out, before_answer_);
  if (!names_.empty()) return put_text(out, names_[answer == 0 ? 0 : 1]);
  return answer ? answers_.put(out, *answer)
                : put_text(out, format_ == Format::json ? "null" : "-1");
}

[[gnu::noinline]] char* AnswerRows::spell_tail(char* out, Answer moves) const {
  return put_text(put_answer(out, moves), format_ == Format::json ? "}\n" : "\n");
}

}  // namespace stones::app
