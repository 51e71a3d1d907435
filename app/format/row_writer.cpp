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

}  // namespace

std::string spell_name(std::string_view text, Format format) {
  if (format == Format::text) return detail::escape(text);
  return format == Format::json ? spell_for_json(text) : spell_for_csv(text);
}

RowWriter::RowWriter(Output& output, Format format, Keys keys)
    : output_(output), format_(format), keys_(std::move(keys)) {
  if (format != Format::csv) return;
  for (const Key& key : keys_) output.print("{}{}", key.name, &key == &keys_.back() ? '\n' : ',');
}

void RowWriter::write(std::span<const Cell> cells) {
  assert(cells.size() == keys_.size());
  const bool json = format_ == Format::json;
  text_.clear();
  if (json) {
    fmt::format_to(fmt::appender(text_), "{}{{", std::exchange(before_row_, in_list_ ? "," : ""));
  }
  const std::size_t start = text_.size();
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (json && !keys_[index].in_json) continue;
    if (text_.size() > start) text_.push_back(format_ == Format::text ? ' ' : ',');
    if (json) fmt::format_to(fmt::appender(text_), "\"{}\":", keys_[index].name);
    append(cells[index]);
  }
  if (json) text_.push_back('}');
  if (!in_list_) text_.push_back('\n');
  output_.write({text_.data(), text_.size()});
}

void RowWriter::open_list(const Head& head, std::string_view key) {
  if (format_ != Format::json) return;
  output_.write("{");
  for (const auto& [name, cell] : head) {
    text_.clear();
    append(cell);
    output_.print("\"{}\":{},", name, std::string_view(text_.data(), text_.size()));
  }
  output_.print("\"{}\":[", key);
  in_list_ = true;
}

void RowWriter::close_list() {
  if (std::exchange(in_list_, false)) output_.write("]}\n");
  before_row_ = "";
}

void RowWriter::append(const Cell& cell) {
  const auto put = [&](std::string_view text) { text_.append(text); };
  const auto* const moves = std::get_if<Answer>(&cell);
  if (const Count* const number =
          moves != nullptr && *moves ? &**moves : std::get_if<Count>(&cell)) {
    const fmt::format_int digits(*number);
    return put({digits.data(), digits.size()});
  }
  if (moves != nullptr) return put(spell_answer(*moves, format_));
  if (const auto* digits = std::get_if<Digits>(&cell)) return put(digits->text);
  if (const auto* name = std::get_if<std::string_view>(&cell)) {
    return put(spell_name(*name, format_));
  }
  if (const auto* truth = std::get_if<bool>(&cell)) return put(*truth ? "true" : "false");
  if (format_ == Format::json) put("null");
}

}  // namespace stones::app
