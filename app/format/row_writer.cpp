#include "format/row_writer.hpp"

#include <utf8.h>

#include <cassert>

#include "text.hpp"

namespace stones::app {
namespace {

std::string spell_for_json(std::string_view text) {
  std::string field(1, '"');
  while (!text.empty()) {
    auto end = text.begin();
    const std::uint32_t code = utf8::unchecked::next(end);
    if (code == '"' || code == '\\') field += '\\';
    const std::string_view character(text.begin(), end);
    field += detail::printable_length(text) > 0 ? std::string(character)
                                                : fmt::format("\\u{:04x}", code);
    text.remove_prefix(character.size());
  }
  return field + '"';
}

/// A spreadsheet runs a cell that starts as a formula does, unless an apostrophe comes first. Line
/// breaks are kept, but no other control may reach a terminal.
std::string spell_for_csv(std::string_view text) {
  std::string field = detail::trim(text).find_first_of("=+-@") == 0 ? "'" : "";
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
    end = std::min(text.find_first_of("\"\n"), text.size());
    field += detail::escape(text.substr(0, end));
    if (end < text.size()) field += text[end] == '"' ? "\"\"" : "\n";
  }
  return field.find_first_of("\",;\n") == std::string::npos ? field : '"' + field + '"';
}

/// The text is UTF-8.
std::string spell_name(std::string_view text, Format format) {
  if (format == Format::text) return detail::escape(text);
  return format == Format::json ? spell_for_json(text) : spell_for_csv(text);
}

}  // namespace

RowWriter::RowWriter(Output& output, Format format, Keys keys)
    : output_(output), format_(format), keys_(std::move(keys)) {
  if (format != Format::csv) return;
  for (const Key& key : keys_) output.print("{}{}", key.name, &key == &keys_.back() ? '\n' : ',');
}

void RowWriter::write(const std::vector<Cell>& cells) {
  assert(cells.size() == keys_.size());
  const bool json = format_ == Format::json;
  std::string row;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (json && !keys_[index].in_json) continue;
    if (!row.empty()) row += format_ == Format::text ? ' ' : ',';
    if (json) row.append("\"").append(keys_[index].name).append("\":");
    row += spell(cells[index]);
  }
  if (!json) return output_.write(row + '\n');
  output_.print("{}{{{}}}{}", std::exchange(before_row_, in_list_ ? "," : ""), row,
                in_list_ ? "" : "\n");
}

void RowWriter::open_list(const Head& head, std::string_view key) {
  if (format_ != Format::json) return;
  output_.write("{");
  for (const auto& [name, cell] : head) output_.print("\"{}\":{},", name, spell(cell));
  output_.print("\"{}\":[", key);
  in_list_ = true;
}

void RowWriter::close_list() {
  if (std::exchange(in_list_, false)) output_.write("]}\n");
  before_row_ = "";
}

std::string RowWriter::spell(const Cell& cell) const {
  if (const auto* number = std::get_if<Count>(&cell)) return std::to_string(*number);
  if (const auto* digits = std::get_if<Digits>(&cell)) return digits->text;
  if (const auto* moves = std::get_if<Answer>(&cell)) return spell_answer(*moves, format_);
  if (const auto* name = std::get_if<std::string_view>(&cell)) return spell_name(*name, format_);
  if (const auto* truth = std::get_if<bool>(&cell)) return *truth ? "true" : "false";
  return format_ == Format::json ? "null" : "";
}

}  // namespace stones::app
