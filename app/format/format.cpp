#include "format/format.hpp"

#include "text.hpp"

namespace stones::app {

Format read_format(const Arguments& arguments) {
  if (arguments.has("--csv")) return Format::csv;
  if (arguments.has("--json")) return Format::json;
  const std::string file = detail::ascii_lower(arguments.text("--output").value_or(""));
  if (file.ends_with(".csv")) return Format::csv;
  return file.ends_with(".json") || file.ends_with(".jsonl") ? Format::json : Format::text;
}

std::string spell_answer(Answer answer, Format format, const Amounts& unit) {
  if (answer) return unit.spell(*answer);
  return format == Format::json ? "null" : "-1";
}

std::string counted(Count count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace stones::app
