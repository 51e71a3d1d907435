#include "format/row_writer.hpp"

#include <cassert>

namespace stones::app {
namespace {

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

void RowWriter::open_list(const std::vector<std::pair<std::string_view, Cell>>& head,
                          std::string_view key) {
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
