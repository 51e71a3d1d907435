#include "format/format.hpp"

#include <fmt/format.h>

#include "text.hpp"

namespace stones::app {
namespace {

/// Pictures, documents, spreadsheets, other data and archives. No command writes these.
constexpr std::string_view foreign_endings =
    " apng avif bmp emf eps gif heic heif ico jfif jpe jpeg jpg jxl pbm pgm png pnm ppm psd svgz"
    " tga tif tiff webp wmf"
    " djvu doc docm docx dvi epub htm html mht mhtml odg odp odt pages pdf ppt pptx ps rtf tex"
    " xhtml xps"
    " fods numbers ods tsv xls xlsb xlsm xlsx xlt xltx"
    " arrow avro db dbf feather h5 hdf5 npy npz parquet pickle pkl sqlite sqlite3 toml xml yaml yml"
    " 7z br bz2 cab gz jar lz lz4 lzma rar tar tbz tbz2 tgz txz xz z zip zst ";

std::string ending_of_output(const Arguments& arguments) {
  const std::string file = arguments.text("--output").value_or("");
  const std::size_t dot = file.rfind('.');
  return dot == std::string::npos ? "" : detail::ascii_lower(file.substr(dot + 1));
}

/// The flag of the format that the ending stands for, or "".
std::string_view flag_for_ending(std::string_view ending) {
  if (ending == "json" || ending == "jsonl" || ending == "ndjson") return "--json";
  return ending == "csv" ? "--csv" : ending == "svg" ? "--svg" : "";
}

}  // namespace

Format read_format(const Arguments& arguments) {
  const std::string_view named = flag_for_ending(ending_of_output(arguments));
  if (arguments.has("--csv") || named == "--csv") return Format::csv;
  return arguments.has("--json") || named == "--json" ? Format::json : Format::text;
}

void require_true_ending(const Arguments& arguments, std::string_view command,
                         const std::function<bool(const std::string&)>& has_flag) {
  const std::string ending = ending_of_output(arguments);
  const std::string named(flag_for_ending(ending));
  const bool is_foreign = ending.find(' ') == std::string::npos &&
                          foreign_endings.find(' ' + ending + ' ') != std::string_view::npos;
  if (named.empty() && !is_foreign) return;

  const bool counts = arguments.has("--count") || arguments.has("--ways");
  const bool draws = has_flag("--svg") && !arguments.has("--why") && !(command == "path" && counts);
  if (is_foreign || !(named == "--svg" ? draws : has_flag(named))) {
    throw InputError(fmt::format("--output: {} cannot write .{}{}; it writes {}", command, ending,
                                 has_flag("--svg") && !draws ? " for this question" : "",
                                 draws               ? "text (.txt), .csv, .json or .svg"
                                 : has_flag("--csv") ? "text (.txt), .csv or .json"
                                                     : "only text (.txt)"));
  }
  for (const std::string_view flag : {"--csv", "--json", "--svg"}) {
    if (flag == named || !arguments.has(flag)) continue;
    throw InputError(
        fmt::format("--output: {0} does not write .{1}; end the name in .{2}, or leave out {0}",
                    flag, ending, flag.substr(2)));
  }
}

std::string spell_answer(Answer answer, Format format) {
  if (answer) return std::to_string(*answer);
  return format == Format::json ? "null" : "-1";
}

std::string spell_answer(Answer answer, Format format, const Rules& rules) {
  if (!answer) return spell_answer(answer, format);
  return rules.answers_are_names()
             ? spell_name(rules.names.at(static_cast<std::size_t>(*answer)), format)
             : rules.answers.spell(*answer);
}

std::string counted(Count count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace stones::app
