#include "contest/test_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "arithmetic.hpp"
#include "stones/errors.hpp"
#include "stones/question.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using Word = TestLayout::Word;

/// In the order of Word, and then the lists of the last three.
constexpr std::array<std::string_view, 9> layout_words{
    "cases", "count", "pile", "take", "cost", "supply", "takes", "costs", "supplies"};

bool is_of_a_part(Word word) { return word >= Word::take; }

}  // namespace

Cases cases_of(std::span<const Pile> piles) {
  Cases cases;
  for (const Pile pile : piles) cases.push_back({pile});
  return cases;
}

std::string_view TestLayout::name_of(Word word) {
  return layout_words.at(static_cast<std::size_t>(word));
}

TestLayout::TestLayout(std::string_view text) {
  std::string spaced(text);
  std::replace(spaced.begin(), spaced.end(), ',', ' ');
  for (std::size_t start = 0, end = 0; start < spaced.size(); start = end + 1) {
    end = std::min(spaced.find('/', start), spaced.size());
    Line line;
    std::istringstream words(spaced.substr(start, end - start));
    for (std::string word; words >> word;) add_field(line, word);
    if (line.empty()) throw InputError("a line has no word; write it as in count,pile/takes");
    const auto is_row = [](Field field) { return is_of_a_part(field.word) && !field.is_list; };
    if (std::any_of(line.begin(), line.end(), is_row) &&
        !std::all_of(line.begin(), line.end(), is_row)) {
      throw InputError(
          "a line with take, cost or supply stands once for each take, and so has no other word");
    }
    if (line[0].word != Word::cases) lines_.push_back(line);
    if (line[0].word == Word::cases && line.size() > 1) {
      throw InputError("cases has a line of its own; put / after it");
    }
  }
  if (!has(Word::pile)) throw InputError("it has no pile; write it as in count,pile/takes");
}

void TestLayout::add_field(Line& line, std::string_view text) {
  const std::string_view name = text.substr(0, text.find('='));
  const auto index = static_cast<std::size_t>(
      std::find(layout_words.begin(), layout_words.end(), name) - layout_words.begin());
  if (name.empty() || text.ends_with('=')) {
    throw InputError("write bounds without spaces, as in pile=1..1e6");
  }
  if (index == layout_words.size()) {
    throw InputError(fmt::format("unknown word {}; choose from {}", detail::quote(name),
                                 fmt::join(layout_words, ", ")));
  }
  const bool is_list = index >= has_.size();
  const auto word = static_cast<Word>(is_list ? index - 3 : index);
  if (has(word)) throw InputError(fmt::format("it has the {} twice", name_of(word)));
  if (word == Word::cases && !words_.empty()) throw InputError("cases must come first");
  if (is_of_a_part(word) && !has(Word::count)) {
    throw InputError(fmt::format("count must come before {}, as in count,pile/takes", name));
  }
  if (name != text) {
    const Selection bounds = Selection::parse(text.substr(name.size() + 1));
    if (bounds.moves.empty()) throw InputError("the numbers of a test start at 0");
    given(word) = {bounds.moves[0].least, bounds.moves[0].most};
  }
  has_.at(static_cast<std::size_t>(word)) = true;
  words_.append(words_.empty() ? "" : line.empty() ? "/" : ",").append(name);
  line.push_back({word, is_list});
}

TestLayout::Bounds TestLayout::drawn(Word word) const {
  constexpr std::array<Count, 6> usual_most{20, 20, 10'000, 10'000, 1000, 10};
  if (word == Word::cases && !has(word)) return {1, 1};
  const auto [least, most] = given(word);
  const Count usual = usual_most.at(static_cast<std::size_t>(word));
  if (most == Bounds{}.most) {
    return {std::max<Count>(least, 1),
            detail::clamp_to_u64(detail::Wide{std::max<Count>(least, 1)} + usual - 1)};
  }
  return {least, most};
}

void TestLayout::for_each_place(const Case& one, const Visitor<Place>& visit) const {
  for (const Line& line : lines_) {
    const bool is_row = is_of_a_part(line[0].word) && !line[0].is_list;
    for (std::size_t row = 0; row < (is_row ? one.parts.size() : 1); ++row) {
      for (const Field& field : line) {
        const std::size_t numbers = field.is_list ? one.parts.size() : 1;
        for (std::size_t at = 0; at < numbers; ++at) {
          visit({field.word, row + at, &field == &line.back() && at + 1 == numbers});
        }
      }
    }
  }
}

Count TestLayout::number_at(const Case& one, Place place) {
  if (!is_of_a_part(place.word)) return place.word == Word::pile ? one.pile : one.parts.size();
  const Part& part = one.parts[place.part];
  return place.word == Word::take   ? static_cast<Pile>(part.take)
         : place.word == Word::cost ? part.cost.value_or(0)
                                    : part.supply;
}

void TestLayout::set_number(Case& one, Place place, Count number) const {
  if (place.word == Word::pile) one.pile = number;
  if (place.word == Word::count) one.parts.resize(number, blank_part());
  if (place.word == Word::take) one.parts[place.part].take = number;
  if (place.word == Word::cost) one.parts[place.part].cost = number;
  if (place.word == Word::supply) one.parts[place.part].supply = number;
}

Part TestLayout::blank_part() const {
  return {1, has(Word::supply) ? 1 : supply,
          has(Word::cost) ? std::optional<Count>(1) : std::nullopt};
}

std::string TestLayout::head(Count cases) const {
  return has(Word::cases) ? fmt::format("{}\n", cases) : "";
}

std::string TestLayout::text_of(const Case& one) const {
  std::string text;
  for_each_place(one, [&](Place place) {
    text.append(fmt::format_int(number_at(one, place)).str()) += place.ends_line ? '\n' : ' ';
  });
  return text;
}

std::string TestLayout::text_of(const Cases& test) const {
  std::string text = head(test.size());
  for (const Case& one : test) text += text_of(one);
  return text;
}

Game TestLayout::game_of(const Case& one) const {
  Part nothing = blank_part();
  nothing.supply = 0;
  return Game({MoveSet::of_parts(one.parts.empty() ? std::vector{nothing} : one.parts)});
}

std::string TestLayout::default_bounds() const {
  std::vector<std::string> words;
  for (const Word word : {Word::count, Word::pile, Word::take, Word::cost, Word::supply}) {
    if (!has(word) || given(word).most != Bounds{}.most) continue;
    words.push_back(fmt::format("{}={}..{}", name_of(word), drawn(word).least, drawn(word).most));
  }
  return fmt::format("{}", fmt::join(words, ", "));
}

std::string TestLayout::in_words() const {
  return carries_takes() ? words_ : has(Word::cases) ? "a count, then so many piles" : "one pile";
}

}  // namespace stones::app
