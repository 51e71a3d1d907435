#include "settings/selection.hpp"

#include "stones/number.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

Selection parse_selection(std::string_view list) {
  try {
    const Count moves = parse_number(list);  // Even 1,000 is one number.
    return {{{moves, moves}}};
  } catch (const InputError&) {
    Selection selection;
    for (const std::string_view item : detail::split_at_commas(list)) {
      selection.impossible |= item == "-1";
      if (item == "-1") continue;
      const std::size_t dots = item.find("..");
      const Count least = parse_number(item.substr(0, dots));
      const Count most = dots == std::string_view::npos ? least
                         : dots + 2 == item.size()      ? ~Count{0}
                                                        : parse_number(item.substr(dots + 2));
      if (most < least) throw InputError(detail::quote(item) + " runs backwards");
      selection.moves.push_back({least, most});
    }
    return selection;
  }
}

}  // namespace

std::optional<Selection> read_selection(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--only");
  if (!text) return std::nullopt;
  return reading_option("--only", [&] { return parse_selection(*text); });
}

}  // namespace stones::app
