#include "format/text_table.hpp"

#include <algorithm>
#include <utility>

namespace stones::app {

TextTable::TextTable(Output& output, std::vector<Column> columns)
    : output_(output), columns_(std::move(columns)) {
  std::vector<std::string> titles;
  for (Column& column : columns_) {
    column.width = std::max(column.width, width_of(column.title));
    titles.push_back(column.title);
  }
  add_row(titles);
}

void TextTable::add_row(const std::vector<std::string>& values) {
  std::string line;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const Column& column = columns_[index];
    if (!column.shown) continue;
    const std::size_t padding = column.width - std::min(column.width, width_of(values[index]));
    line.append(column.align == Align::right ? padding : 0, ' ').append(values[index]);
    line.append(column.align == Align::left ? padding + 2 : 2, ' ');
  }
  line.erase(line.find_last_not_of(' ') + 1);
  output_.write(line + '\n');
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
