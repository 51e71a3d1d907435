#include "format/text_table.hpp"

#include <algorithm>
#include <utility>

namespace stones::app {

TextTable::TextTable(Output& output, std::vector<Column> columns)
    : output_(output), columns_(std::move(columns)) {
  std::vector<std::string_view> titles;
  for (Column& column : columns_) {
    column.width = std::max(column.width, width_of(column.title));
    titles.emplace_back(column.title);
  }
  add_row(titles);
}

void TextTable::add_row(std::span<const std::string_view> values) {
  std::size_t room = 1;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    room += columns_[index].width + values[index].size() + 2;
  }
  line_.assign(room, ' ');
  std::size_t start = 0;
  std::size_t end = 0;  // Of the last value that is not empty.
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const Column& column = columns_[index];
    const std::string_view value = values[index];
    if (!column.shown) continue;
    const std::size_t padding =
        column.width == 0 ? 0 : column.width - std::min(column.width, width_of(value));
    const std::size_t at = start + (column.align == Align::right ? padding : 0);
    if (!value.empty()) end = at + value.copy(&line_[at], value.size());
    start += padding + value.size() + 2;
  }
  line_[end] = '\n';
  output_.write({line_.data(), end + 1});
}

std::size_t TextTable::width_of(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; })) {
    return text.size();
  }
  // fmt knows which characters are wide, but tells only by how much it pads.
  const std::size_t room = 2 * text.size();
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

}  // namespace stones::app
