#include "stones/question.hpp"

#include "arithmetic.hpp"
#include "stones/errors.hpp"
#include "stones/number.hpp"
#include "text.hpp"

namespace stones {

Selection Selection::parse(std::string_view list, unsigned places) {
  const auto parse_one = [&](std::string_view text) {
    return places == 0 ? parse_number(text)
                       : static_cast<Count>(to_units(parse_decimal(text, places >= 3), places));
  };
  Selection selection;
  for (const std::string_view item : detail::split_list(list)) {
    selection.impossible |= item == "-1";
    if (item == "-1") continue;
    const std::size_t dots = item.find("..");
    const Count least = parse_one(item.substr(0, dots));
    const Count most = dots == std::string_view::npos ? least
                       : dots + 2 == item.size()      ? detail::max_u64
                                                      : parse_one(item.substr(dots + 2));
    if (most < least) throw InputError(detail::quote(item) + " runs backwards");
    selection.moves.push_back({least, most});
  }
  return selection;
}

Question Question::of_length(std::string_view length) {
  const std::string word = detail::ascii_lower(detail::trim(length));
  if (word == "fewest") return {};
  if (word == "most") return {Plays::longest};
  if (!word.empty() && detail::is_letter(word[0]) && word != "any") {
    throw InputError(detail::quote(length) +
                     " is no length; write fewest, most, any, or a list such as 4 or 2..5");
  }
  const Selection lengths = Selection::parse(word == "any" ? "0.." : word);
  if (lengths.impossible) {
    throw InputError("-1 is no length; to keep the piles without a play, use --only -1");
  }
  return {Plays::of_lengths, lengths.moves};
}

Question Question::ways(std::string_view length) {
  Question question = of_length(length);
  question.counts = Counts::all;
  return question;
}

}  // namespace stones
