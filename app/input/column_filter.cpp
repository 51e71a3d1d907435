#include "input/column_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "arithmetic.hpp"
#include "input/cell_shapes.hpp"
#include "input/scanner.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::quote;
using detail::trim;
using Cells = std::vector<std::string>;

constexpr std::size_t most_row_bytes = 1 << 20;
constexpr std::size_t absent = std::string::npos;

/// Calls visit(character, whether it is in quotes) for all but the quotes themselves. As in
/// RFC 4180, a quote opens only at the start of a cell. Returns whether one is still open.
template <class Visit>
bool for_each_character(std::string_view row, const Visit& visit) {
  bool quoted = false;
  for (std::size_t at = 0; at < row.size(); ++at) {
    const bool starts_cell = at == 0 || std::string_view("\t;, ").find(row[at - 1]) != absent;
    if (row[at] != '"' || (!quoted && !starts_cell)) {
      visit(row[at], quoted);
    } else if (quoted && row.substr(at + 1).starts_with('"')) {
      visit(row[at++], true);
    } else {
      quoted = !quoted;
      visit('\0', true);  // Even an empty pair of quotes is a cell.
    }
  }
  return quoted;
}

char separator_of(std::string_view row) {
  std::string bare;
  for_each_character(row, [&](char c, bool quoted) { bare += quoted ? '\0' : c; });
  for (const char separator : {'\t', ';', ','}) {
    if (bare.find(separator) != absent) return separator;
  }
  return ' ';
}

Cells split_cells(std::string_view row, char separator) {
  Cells cells(1);
  bool after_space = false;
  for_each_character(separator == ' ' ? trim(row) : row, [&](char c, bool quoted) {
    const bool separates = c == separator && !quoted;
    if (separates && !after_space) cells.emplace_back();
    if (!separates && (c != '\0' || !quoted)) cells.back() += c;
    after_space = separates && c == ' ';
  });
  for (std::string& cell : cells) {
    std::string_view text = trim(cell);
    while (invisible_length(text) > 0) text.remove_prefix(invisible_length(text));
    cell = std::string(text);
  }
  return cells;
}

std::optional<std::size_t> index_by_number(std::string_view name) {
  const auto number = detail::plain_value(name);
  return number ? std::optional<std::size_t>(*number - 1) : std::nullopt;
}

std::size_t index_of(const std::string& name, const Cells& header) {
  if (const auto index = index_by_number(name)) return *index;
  auto found = std::find(header.begin(), header.end(), name);
  if (found == header.end()) {
    found = std::find_if(header.begin(), header.end(), [&](const std::string& cell) {
      return detail::ascii_lower(cell) == detail::ascii_lower(name);
    });
  }
  return found == header.end() ? absent : static_cast<std::size_t>(found - header.begin());
}

/// A whole number that is 0, negative, or above 2^64-1.
bool cannot_be_take(std::string_view cell) {
  const bool negative = cell.starts_with('-');
  cell.remove_prefix(negative ? 1 : 0);
  if (cell.empty() || !std::all_of(cell.begin(), cell.end(), detail::is_digit)) return false;
  return negative || detail::plain_value(cell).value_or(0) == 0;
}

class ColumnFilter {
 public:
  ColumnFilter(Source text, Column column, bool moves, Note note)
      : text_(std::move(text)), column_(std::move(column)), moves_(moves), note_(std::move(note)) {}

  std::size_t read(std::span<char> buffer) {
    while (ready_.empty() && !is_whole_ && filter_row()) continue;
    if (ready_.empty() && is_whole_ && text_.peek() != Scanner::end) {
      ready_ = text_.buffered();
      text_.skip(ready_.size());
    }
    const std::size_t size = ready_.copy(buffer.data(), buffer.size());
    ready_.erase(0, size);
    return size;
  }

 private:
  /// Returns false at the end.
  bool filter_row() {
    if (text_.peek() == Scanner::end) return finish();
    line_ = next_line_;
    const std::string row = read_row();
    const bool is_blank = row.find_first_not_of(" \t,;\"\x1A") == absent;
    if (!is_blank && !is_comment(row) && (separator_ != 0 || starts_data(row))) {
      ready_ = is_whole_ ? row : cell_of(split_cells(row, separator_));
    }
    ready_.append(next_line_ - line_, '\n');
    return true;
  }

  static bool is_comment(std::string_view row) {
    row = trim(row);
    return row.starts_with('#') && !is_spreadsheet_error(row.substr(0, row.find_first_of(" \t,;")));
  }

  std::string read_row() {
    std::string row;
    for (int c = text_.peek(); c != Scanner::end; c = text_.peek()) {
      text_.skip();
      // The LF of a CRLF is dropped when it comes, so that a lone CR waits for nothing.
      if (std::exchange(after_return_, c == '\r') && c == '\n') continue;
      if (c == '\n' || c == '\r') {
        ++next_line_;
        if (is_comment(row) || !for_each_character(row, [](char, bool) {})) return row;
      }
      row += static_cast<char>(c);
      if (row.size() > most_row_bytes || next_line_ - line_ > 1000) {
        reject(quote(row) + " is too long for a row");
      }
    }
    if (row.ends_with('\x1A')) row.pop_back();
    if (!is_comment(row) && for_each_character(row, [](char, bool) {})) {
      reject(quote(row) + " has no closing quote");
    }
    return row;
  }

  /// Looks at a row above the data. If the data start with it, it settles how to read them.
  bool starts_data(const std::string& row) {
    const char separator = separator_of(row);
    const Cells cells = split_cells(row, separator);
    const bool is_alone = cells.size() == 1 && !is_title(cells[0]);
    is_whole_ = is_alone && header_.size() < 2;
    const std::size_t index = index_of(column_.amounts, cells);
    const bool by_number = index_by_number(column_.amounts).has_value();
    const bool has_cell = index < cells.size() && !cells[index].empty();
    // pandas numbers the columns from 0, and leaves the corner empty.
    const bool is_numbered = line_ == 1 && cells.size() > 1 && cells[0].empty() && cells[1] == "0";
    const bool follows_header =
        !header_.empty() && (!by_number || (separator != ' ' && cells.size() == header_.size()));
    const bool has_number = has_cell ? by_number && !is_title(cells[index])
                                     : !is_title(row) && (by_number || !header_.empty());
    if (!is_numbered && (is_alone || follows_header || has_number)) {
      if (is_whole_) return true;
      separator_ = separator;
      amounts_ = index_of(column_.amounts, header_);
      supplies_ = column_.supplies ? index_of(*column_.supplies, header_) : absent;
      if (moves_ && column_.supplies && supplies_ == absent) reject_header(*column_.supplies);
      return true;
    }
    if (has_cell && (separator != ' ' || !by_number)) header_ = cells;
    if (!by_number && !has_cell && !is_title(row)) reject_header(column_.amounts);
    if (by_number && title_bytes_ == 0) note_(where(line_) + "skipped the title " + quote(row));
    if ((title_bytes_ += row.size()) > most_row_bytes) finish();
    return false;
  }

  std::string cell_of(const Cells& cells) {
    const auto cell_at = [&](std::size_t index, const std::string& name) {
      if (index >= cells.size() || cells[index].empty()) {
        const char* const between = separator_ == '\t'  ? "tabs"
                                    : separator_ == ';' ? "semicolons"
                                    : separator_ == ',' ? "commas"
                                                        : "spaces";
        reject(fmt::format(
            "column {} is {}, with {} between the cells; fill it in, or delete the row",
            detail::escape(name, 60), index >= cells.size() ? "missing" : "empty", between));
      }
      if (cells[index].find_first_of("\"\r\n") != absent || is_title(cells[index])) {
        reject(quote(cells[index]) + " is not a number");
      }
      // Between commas, "1,000" can have no decimal comma, and a cell is never two numbers.
      const std::string one = separator_ == ',' ? as_one_number(cells[index]) : "";
      return one.empty() || one.find('.') != absent ? cells[index] : one;
    };
    std::string cell = cell_at(amounts_, column_.amounts);
    const std::optional<Pile> amount = detail::plain_value(cell);
    total_line_ = ++rows_ > 3 && sum_ > 0 && amount == sum_ ? line_ : 0;
    sum_ += amount.value_or(0);
    if (moves_ && cannot_be_take(cell)) {
      if (skipped_++ == 0) first_skipped_ = where(line_);
      return "";
    }
    if (moves_ && column_.supplies) cell.append(":").append(cell_at(supplies_, *column_.supplies));
    return '"' + cell + '"';  // In quotes, it is one token whatever it holds.
  }

  bool finish() {
    if (separator_ == 0 && title_bytes_ > 0) {
      if (!index_by_number(column_.amounts) && header_.empty()) reject_header(column_.amounts);
      if (header_.empty()) reject("no row has a number in column " + column_.amounts);
    }
    if (const Count line = std::exchange(total_line_, 0); line > 0) {
      note_(where(line) +
            "read as data, though it is the sum of the rows above; if it is a total, delete it");
    }
    if (const Count count = std::exchange(skipped_, 0); count > 0) {
      note_(fmt::format("{}skipped {} that cannot be a take: 0, negative, or above 2^64-1",
                        first_skipped_,
                        count == 1 ? "a term" : fmt::format("the first of {} terms", count)));
    }
    return false;
  }

  [[nodiscard]] std::string where(Count line) const {
    return fmt::format("{}, line {}: ", text_.name(), line);
  }
  [[noreturn]] void reject(const std::string& why) const { throw InputError(where(line_) + why); }
  [[noreturn]] void reject_header(const std::string& name) const {
    reject("no column above is headed " + quote(name) +
           "; give --column a header, or a number from 1");
  }

  Scanner text_;
  Column column_;
  bool moves_;
  Note note_;
  std::string ready_;
  Count line_ = 1;
  Count next_line_ = 1;
  bool after_return_ = false;

  Cells header_;
  std::size_t title_bytes_ = 0;
  bool is_whole_ = false;
  char separator_ = 0;  // Set once the data have started.
  std::size_t amounts_ = absent;
  std::size_t supplies_ = absent;
  Count rows_ = 0;
  detail::Wide sum_ = 0;
  Count total_line_ = 0;  // That of the latest row, if it may be a spreadsheet's total.
  Count skipped_ = 0;
  std::string first_skipped_;
};

}  // namespace

Column Column::parse(std::string_view text) {
  const auto checked = [&](std::string_view name) {
    if (name.empty() || index_by_number(name) == absent) {
      throw InputError(quote(text) +
                       " is no column; give a number from 1 or a header, or two as in 1:2");
    }
    return std::string(name);
  };
  const std::size_t colon = text.find(':');
  if (colon == absent) return {checked(trim(text))};
  return {checked(trim(text.substr(0, colon))), checked(trim(text.substr(colon + 1)))};
}

Source select_column(Source text, const Column& column, bool moves, Note note) {
  std::string name = text.name;
  const auto filter =
      std::make_shared<ColumnFilter>(std::move(text), column, moves, std::move(note));
  return {std::move(name), [filter](std::span<char> buffer) { return filter->read(buffer); }};
}

}  // namespace stones::app
