#include <algorithm>
#include <string>

#include "fuzz.hpp"
#include "input/list_reader.hpp"
#include "input/strict_reader.hpp"

namespace {

using namespace stones::app;

/// All that the reader makes of the text, when it arrives `piece` bytes at a time.
std::string read_in_pieces(std::string_view text, std::size_t piece) {
  const Source whole = Source::of_text("file", text);
  const Source source{"file", [&](std::span<char> buffer) {
                        return whole.read(buffer.first(std::min(piece, buffer.size())));
                      }};
  std::string result;
  try {
    NumberReader numbers(source, require_presentable);
    ListReader list(numbers);
    while (const auto first = list.next()) {
      std::vector<stones::Pile> ready{*first};
      list.append_ready(ready, 5);
      for (const stones::Pile number : ready) result.append(std::to_string(number)).append("\n");
    }
  } catch (const stones::InputError& error) {
    require_presentable(error.what());
    result += error.what();
  }
  return result;
}

}  // namespace

void fuzz(std::string_view text) {
  const std::string lenient = read_in_pieces(text, text.size() + 1);
  require(read_in_pieces(text, 1) == lenient);

  StrictReader strict(Source::of_text("file", text));
  while (strict.next()) continue;
  require(lenient == text);  // Only the plainest layout gets this far.
}
