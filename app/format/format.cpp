#include "format/format.hpp"

namespace stones::app {

Format read_format(const Arguments& arguments) {
  arguments.allow_one_of({"--csv", "--json"});
  if (arguments.has("--csv")) return Format::csv;
  return arguments.has("--json") ? Format::json : Format::text;
}

std::string spell_answer(Answer moves, Format format) {
  if (moves) return std::to_string(*moves);
  return format == Format::json ? "null" : "-1";
}

// Names hold no control characters, so quotes and backslashes are all there is to escape.
std::string spell_name(std::string_view name, Format format) {
  const bool json = format == Format::json;
  if (!json && (format == Format::text || name.find_first_of("\",;") == std::string_view::npos)) {
    return std::string(name);
  }
  std::string field(1, '"');
  for (const char c : name) {
    if (c == '"' || (json && c == '\\')) field += json ? '\\' : '"';
    field += c;
  }
  return field + '"';
}

std::string counted(Count count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace stones::app
