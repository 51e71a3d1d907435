#include "format/total_rows.hpp"

#include <algorithm>

namespace stones::app {

TotalRows::TotalRows(Output& output, Format format, AnswerRows::Shown in_text, const Rules& rules,
                     const Asked& asked, const std::optional<Wording>& wording)
    : output_(output),
      amounts_(rules.amounts),
      answers_(rules.answers),
      no_total_(format == Format::json ? "null" : ""),
      wording_(wording.value_or(Wording{spell_answer({}, format)})),
      is_json_(format == Format::json) {
  const bool is_text = format == Format::text;
  std::string keys;
  const auto lead = [&](std::string_view key, bool is_shown) {
    if (!is_shown) return Lead{};
    std::string text = !keys.empty() ? (is_text ? " " : ",") : is_json_ ? "{" : "";
    if (is_json_) text += fmt::format("\"{}\":", key);
    keys.append(keys.empty() ? "" : ",").append(key);
    Lead shown{.is_shown = true};
    shown.size = text.copy(shown.text.data(), shown.text.size());
    return shown;
  };
  pile_ = lead("n", !is_text || in_text != AnswerRows::Shown::answer);
  total_ = lead("total", !is_text && asked.side != Side::exactly);
  answer_ =
      lead(rules.answer_name(), !is_text || (in_text != AnswerRows::Shown::pile && !asked.counts));
  plays_ = lead("plays", asked.counts);
  if (format == Format::csv) header_ = keys + '\n';
}

void TotalRows::write_header() { output_.write(std::exchange(header_, "")); }

void TotalRows::write(Amount pile, const std::optional<Reached>& reached, std::string_view plays) {
  constexpr std::size_t most_row_bytes = 256;
  constexpr std::size_t longest_copied_text = 64;
  if (!header_.empty()) write_header();
  const auto put_amount = [&](char* out, Amount amount) {
    if (amount == static_cast<Pile>(amount)) return amounts_.put(out, static_cast<Pile>(amount));
    const std::string text = amounts_.spell(amount);
    return std::copy(text.begin(), text.end(), out);
  };
  // A long count or word comes last, and goes out by itself.
  const bool ends_with_word =
      !plays_.is_shown && answer_.is_shown && (!reached || wording_.possible);
  std::string_view last = plays_.is_shown ? plays : "";
  if (ends_with_word) {
    last = reached && wording_.possible ? *wording_.possible : wording_.impossible;
  }
  const bool is_short = last.size() <= longest_copied_text;
  output_.write_in_place(most_row_bytes, [&](char* out) {
    if (pile_.is_shown) out = put_amount(pile_.put(out), pile);
    if (total_.is_shown) {
      out = total_.put(out);
      out = reached ? put_amount(out, reached->total)
                    : std::copy(no_total_.begin(), no_total_.end(), out);
    }
    out = answer_.put(out);
    if (answer_.is_shown && !ends_with_word) {
      out = reached ? answers_.put(out, reached->answer)
                    : out + wording_.impossible.copy(out, longest_copied_text);
    }
    out = plays_.put(out);
    if (!is_short) return out;
    out = std::copy(last.begin(), last.end(), out);
    if (is_json_) *out++ = '}';
    *out = '\n';
    return out + 1;
  });
  if (!is_short) output_.print("{}{}\n", last, is_json_ ? "}" : "");
}

}  // namespace stones::app
