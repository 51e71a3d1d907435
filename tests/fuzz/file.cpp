#include <algorithm>
#include <string>

#include "contest/test_reader.hpp"
#include "fuzz.hpp"
#include "input/amount_reader.hpp"

namespace {

using namespace stones::app;

/// All that the reader makes of the text, when it arrives `piece` bytes at a time.
std::string read_in_pieces(std::string_view text, std::size_t piece, const Layout& layout) {
  const Source whole = Source::of_text("file", text);
  const Source source{"file", [&](std::span<char> buffer) {
                        return whole.read(buffer.first(std::min(piece, buffer.size())));
                      }};
  std::string result;
  std::vector<stones::Pile> numbers;
  try {
    AmountReader list(source, layout);
    if (layout.kind == Layout::Kind::takes) {
      while (const auto take = list.next()) {
        numbers.insert(numbers.end(), {take->take.units, take->supply.value_or(0)});
      }
    } else {
      while (const auto pile = list.next_pile()) {
        numbers.push_back(static_cast<stones::Pile>(*pile));
        list.append_ready_piles(numbers, numbers.size() + 5);
      }
    }
  } catch (const stones::InputError& error) {
    require_presentable(error.what());
    result = error.what();
  }
  for (const stones::Pile number : numbers) result.append(std::to_string(number)).append("\n");
  return result;
}

}  // namespace

void fuzz(std::string_view text) {
  for (const Layout& layout : {Layout{Layout::Kind::takes}, Layout{Layout::Kind::argument},
                               Layout{Layout::Kind::test}, Layout{.column = Column{"2"}},
                               Layout{.kind = Layout::Kind::takes, .column = Column{"1", "2"}},
                               Layout{.column = Column{"n"}, .amounts = {2, true}},
                               Layout{.kind = Layout::Kind::takes, .column = Column{"n", "3"}}}) {
    require(read_in_pieces(text, 1, layout) == read_in_pieces(text, text.size() + 1, layout));
  }
  const std::string lenient = read_in_pieces(text, text.size() + 1, {});
  require(read_in_pieces(text, 1, {}) == lenient);

  const TestLayout layout;
  TestReader strict(Source::of_text("file", text), layout, {.strict = true, .typed = false});
  while (strict.next()) continue;
  require(lenient == text);  // Only the plainest layout gets this far.
}
