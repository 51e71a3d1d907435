#include "input/row_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "settings/spelling.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::ascii_lower;
using detail::quote;
using Kind = Layout::Kind;
using Texts = std::vector<std::string>;

constexpr std::size_t absent = std::string::npos;

std::string_view without_gaps(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t,;"), line.size()));
  return without_blanks(line.substr(0, line.find_last_not_of(" \t,;") + 1));
}

Count delimiters_in(std::string_view line) {
  return static_cast<Count>(std::count_if(
      line.begin(), line.end(), [](char c) { return c == ',' || c == ';' || c == '\t'; }));
}

/// The column's place among the header's cells, by its number or its name.
std::size_t index_of(const std::string& column, const Texts& header) {
  if (const auto number = detail::plain_value(column)) return *number - 1;
  const bool is_exact = std::count(header.begin(), header.end(), column) > 0;
  const auto matches = [&](const std::string& cell) {
    return is_exact ? cell == column : ascii_lower(cell) == ascii_lower(without_blanks(column));
  };
  if (std::count_if(header.begin(), header.end(), matches) > 1) {
    throw InputError("several columns are headed " + quote(column) + "; give --column a number");
  }
  const auto found = std::find_if(header.begin(), header.end(), matches);
  return found == header.end() ? absent : static_cast<std::size_t>(found - header.begin());
}

bool says_total(std::string cell) {
  std::replace_if(
      cell.begin(), cell.end(), [](char c) { return !detail::is_letter(c); }, ' ');
  const Texts words = Cells(ascii_lower(cell), Cells::spaces).texts;
  return std::any_of(words.begin(), words.end(), [](const std::string& word) {
    return word == "total" || word == "totals" || word == "subtotal" || word == "sum" ||
           word == "summe";
  });
}

/// A currency sign makes one amount of all its digits.
bool is_money(std::string_view text) {
  return detail::has_currency(text) && Spelling(text).is_figure();
}

/// Whether several numbers may as well be one, as "1 500" or "12,50", with or without a supply.
bool may_be_one(std::string_view numbers) {
  numbers = numbers.substr(0, numbers.find(':'));
  return numbers.find_first_of(", ") != absent && Spelling(numbers).is_figure();
}

/// Where something else separates the numbers, a space may group thousands: 1 250; 2 500.
std::optional<std::string> spaced_thousands_in(std::string_view line) {
  for (const char separator : {';', ',', '\t'}) {
    if (line.find(separator) == absent || line.find('"') != absent) continue;
    for (const std::string& piece : Cells(line, separator).texts) {
      if (piece.find(' ') != absent && may_be_one(piece)) return piece;
    }
  }
  return std::nullopt;
}

std::string two_readings(std::string_view numbers) {
  std::string one(numbers.substr(0, numbers.find(':')));
  const bool has_decimal_comma = Spelling(one).proven_mark() == Mark::comma;
  std::erase(one, has_decimal_comma ? '.' : ',');
  std::erase(one, ' ');
  std::replace(one.begin(), one.end(), ',', '.');
  return quote(numbers) + " is ambiguous: for one number, write " + detail::escape(one, 60) +
         "; for several, write ', ' between them; for columns, put a header above and give "
         "--column";
}

/// Whether a line that may be one number is nearly always meant as several, if nothing around it
/// says otherwise.
bool is_rather_several(std::string_view line, Count numbers, const Layout& layout) {
  if (line[0] == '0' || line.find(" 0") != absent || line.find(",0") != absent) return false;
  if (Spelling(line.substr(0, line.find(':'))).proven_mark() == Mark::comma) {
    return layout.amounts.places == 0;
  }
  return layout.kind == Kind::takes ? numbers > 2 : line.find(',') == absent;
}

}  // namespace

bool RowReader::read(std::deque<Entry>& entries) {
  for (bool goes_on = lines_.is_cut(); lines_.next(); goes_on = false) {
    const std::string_view row = without_blanks(lines_.row());
    const bool is_comment = layout_.kind != Kind::argument && (row == "#" || row.starts_with("# "));
    if (!goes_on && (is_comment || row.find_first_not_of(" \t,;\"") == absent)) {
      if (is_comment) require_no_label();
      while (is_comment && lines_.is_cut()) lines_.next();
      continue;
    }
    if (rows_ == 0 && !goes_on && layout_.kind != Kind::argument && skips_title()) continue;
    separator_ == Cells::any_gap ? add_list(entries, goes_on) : add_row(entries);
    return true;
  }
  if (may_be_one_column_) throw InputError(doubt_);
  if (rows_ == 0 && !first_title_.empty() && header_.empty()) reject_titles();
  return false;
}

/// A label such as "# 46" starts as a comment does.
void RowReader::require_no_label() const {
  if (separator_ == Cells::any_gap || !layout_.column->labels ||
      index_of(*layout_.column->labels, header_) != 0) {
    return;
  }
  const Texts cells = Cells(lines_.row(), separator_).texts;
  const std::size_t index = index_of(layout_.column->amounts, header_);
  if (index >= cells.size() || !Spelling(cells[index]).is_figure()) return;
  lines_.reject(
      quote(lines_.row()) +
      " is ambiguous: if it is a row, put its label in quotes; if it is a comment, delete it");
}

/// A quoted cell may go on in the lines below.
Texts RowReader::split(char separator) {
  Cells cells(lines_.row(), separator);
  for (; lines_.is_cut() || cells.has_open_quote; cells = Cells(lines_.row(), separator)) {
    if (!lines_.extend()) lines_.reject(quote(lines_.row()) + " has no closing quote");
  }
  for (std::size_t at = 0; separator == separator_ && at < cells.texts.size(); ++at) {
    const std::string& cell = cells.texts[at];
    if (!cells.is_quoted[at] && cell.starts_with('"') && cell.find_first_of("\r\n") != absent) {
      lines_.reject(quote(cell) + " has a stray quote, which joins several lines");
    }
  }
  return std::move(cells.texts);
}

/// Looks at a row before the data has begun.
bool RowReader::skips_title() {
  if (lines_.row().find('\0') != absent) {
    lines_.reject(quote(lines_.row()) + " is not text; save it as UTF-8, or UTF-16 with a BOM");
  }
  const std::string bare = Cells(lines_.row(), Cells::nothing).texts[0];
  if (bare.size() == 5 && ascii_lower(bare).starts_with("sep=")) {  // Excel's hint.
    separators_ = bare.substr(4);
    return true;
  }
  const bool is_named = layout_.column && !detail::plain_value(layout_.column->amounts);
  if (is_named && finds_header()) return true;
  if (layout_.column && (is_named ? !header_.empty() : finds_column())) {
    doubt_ = may_be_one_column_ ? lines_.where() + two_readings(lines_.row()) : "";
    return false;
  }

  // A file of one column is read as a list, whatever --column says.
  const Cells cells(lines_.row(), Cells::any_gap);
  const Texts& words = cells.texts;
  const bool is_alone = words.size() == 1 && (cells.is_quoted[0] || words[0].find(',') == absent);
  if (is_money(without_gaps(bare)) ||
      (!words.empty() && !is_words(words[0]) && (!layout_.column || is_alone))) {
    if (!doubt_.empty()) throw InputError(doubt_);
    return false;
  }
  if (std::any_of(words.begin(), words.end(),
                  [](auto& word) { return Spelling(word).is_figure(); })) {
    doubt_ = lines_.where() + quote(lines_.row()) +
             " is ambiguous: if it is a title, start it with '# '; if it is data, remove its words";
  } else if (!words.empty()) {
    doubt_.clear();  // What stands above a header is no data.
  }
  if (words.empty() && !layout_.column) {
    while (lines_.is_cut()) lines_.next();
    return true;
  }
  while (lines_.is_cut()) lines_.extend();
  title_ = lines_.row();
  if (first_title_.empty() && !words.empty()) first_title_ = lines_.where() + quote(title_);
  if ((title_bytes_ += title_.size()) > 1 << 20) reject_titles();
  return true;
}

void RowReader::reject_titles() const {
  if (layout_.column && !detail::plain_value(layout_.column->amounts)) {
    lines_.reject("no column above is headed " + quote(layout_.column->amounts) +
                  "; give --column a header, or a number from 1");
  }
  throw InputError(first_title_ + " is not a number, and " +
                   (layout_.column ? "no row has one in column " + layout_.column->amounts
                                   : "no line of numbers follows; for a table, give --column"));
}

/// The separator is the one that sets the column's name apart.
bool RowReader::finds_header() {
  const bool has_delimiter = lines_.row().find_first_of(separators_) != absent;
  for (const char separator : Cells::nothing + (has_delimiter ? separators_ : " ")) {
    Texts cells = split(separator);
    if (index_of(layout_.column->amounts, cells) == absent) continue;
    header_ = std::move(cells);
    separator_ = separator;
    return true;
  }
  return false;
}

/// For a column's number: whether the row is the table's first. The separator is the one that gives
/// it a number there, or else the shape of the header above.
bool RowReader::finds_column() {
  const std::size_t index = index_of(layout_.column->amounts, {});
  split(Cells::nothing);
  const bool has_delimiter = lines_.row().find_first_of(separators_) != absent;
  if (!has_delimiter && is_money(lines_.row())) return false;
  int best = 0;
  for (const char separator : has_delimiter ? separators_ : " ") {
    const Texts cells = split(separator);
    const Texts above = Cells(title_, separator).texts;
    const bool is_headed = above.size() > std::max<std::size_t>(index, 1) &&
                           is_words(above[index]) &&
                           (has_delimiter || above.size() == cells.size());
    if (cells.size() < 2 && !(is_headed && has_delimiter)) continue;
    const std::string cell = index < cells.size() ? cells[index] : "";
    const bool is_data = (!cell.empty() && !is_words(cell)) || Spelling(cells[0]).is_figure();
    const bool fits = is_headed && has_delimiter && above.size() == cells.size();
    const int score = (Spelling(cell).is_figure() ? 4 : 0) + (fits ? 2 : 0) + (is_data ? 1 : 0);
    if (score <= best || (!has_delimiter && lines_.row().starts_with('#') && !is_headed)) continue;
    best = score;
    separator_ = separator;
    header_ = is_headed ? above : Texts{};
  }
  if (best > 0 && header_.empty()) require_clear_first_row(index);
  return best > 0;
}

/// With no header to go by, the row may be one amount, and the title above it may be a row.
void RowReader::require_clear_first_row(std::size_t index) {
  const std::string& row = lines_.row();
  if ((detail::has_currency(row) || (index == 0 && !title_.empty())) && may_be_one(row)) {
    lines_.reject(two_readings(row));
  }
  may_be_one_column_ = index == 0 && !layout_.column->supplies;
  const Texts above = Cells(title_, separator_).texts;
  if (layout_.kind != Kind::takes && above.size() == split(separator_).size() &&
      index < above.size() && above[index].empty()) {
    lines_.reject(quote(title_) +
                  ", above, is ambiguous: if it is a title, start it with '# '; if "
                  "it is data, fill in column " +
                  layout_.column->amounts);
  }
}

void RowReader::add_row(std::deque<Entry>& entries) {
  const Column& column = *layout_.column;
  Texts cells = split(separator_);
  const std::size_t index = index_of(column.amounts, header_);
  if (lines_.row().starts_with('#') && cells.size() != std::max(header_.size(), first_width_) &&
      (index < cells.size() ? is_words(cells[index]) : rows_ > 0 || !header_.empty())) {
    return;  // A comment.
  }
  Entry entry{cell_in(cells, column.amounts), std::nullopt, lines_.line()};
  require_aligned(cells, index);
  if (layout_.kind == Kind::takes && Spelling(entry.amount).is_blank()) return;
  if (entry.amount.empty()) {
    lines_.reject("column " + detail::escape(column.amounts, 60) +
                  " is empty; fill it in, or delete the row");
  }
  if (layout_.kind == Kind::takes) {
    if (column.supplies) entry.supply = cell_in(cells, *column.supplies);
    if (column.costs) entry.cost = cell_in(cells, *column.costs);
    if (column.labels) entry.label = cell_in(cells, *column.labels);
    for (const auto& figures : {column.supplies, column.costs}) {
      if (figures) cells[index_of(*figures, header_)].clear();
    }
  }
  cells[index].clear();
  const bool is_bare =
      std::all_of(cells.begin(), cells.end(), [](auto& cell) { return cell.empty(); });
  entry.looks_like_total =
      is_bare ? !has_bare_row_ : std::any_of(cells.begin(), cells.end(), says_total);
  has_bare_row_ |= is_bare;
  entries.push_back(std::move(entry));
}

/// A separator within a cell, as in an unquoted 1,250.00, would move every later cell along.
void RowReader::require_aligned(const Texts& cells, std::size_t index) {
  // Each row may be one amount, until a row shows otherwise. Whole piles have no decimal comma.
  const std::string& row = lines_.row();
  const bool has_decimals = layout_.kind == Kind::takes || layout_.amounts.places > 0;
  may_be_one_column_ &= may_be_one(without_blanks(row)) &&
                        (has_decimals || Spelling(row).proven_mark() != Mark::comma);
  if (may_be_one_column_ && rows_ == most_rows_ahead) throw InputError(doubt_);

  // Where the rows are not as wide as the header, their width no longer shows such a move.
  is_uneven_ |= !header_.empty() && cells.size() != header_.size();
  if (separator_ == ',' && index + 1 < cells.size() && doubt_.empty() && !header_.empty()) {
    const std::string joined = cells[index] + "," + cells[index + 1];
    if (Spelling(joined).proven_mark() == Mark::point && row.find(joined) != absent) {
      doubt_ = lines_.where() + quote(joined) +
               " is ambiguous: for one amount, put it in quotes; for two cells, give each row as "
               "many as the header";
    }
  }
  if (is_uneven_ && !doubt_.empty()) throw InputError(doubt_);

  if (rows_++ == 0) {
    first_width_ = cells.size();
    // A title with a number in it looks like a row whose cells are set apart by spaces.
    needs_second_row_ = header_.empty() &&
                        (cells[0].empty() || (separator_ == Cells::spaces && is_words(cells[0])));
  } else if (rows_ == 2 && needs_second_row_ && separator_ != Cells::spaces && !cells[0].empty()) {
    lines_.reject(
        "the row above starts with an empty cell, as a header may; give --column its "
        "name there, or delete it");
  }
  // A row may leave empty cells out at its end. Or each row may have one more than the header.
  const bool is_ragged = separator_ == Cells::spaces || first_width_ > header_.size()
                             ? cells.size() != first_width_
                             : cells.size() > header_.size();
  const bool overflows =
      !header_.empty() && cells.size() != header_.size() &&
      (separator_ == Cells::spaces || (cells.size() > header_.size() && !cells.back().empty()));
  if (!is_ragged && !overflows) return;
  const std::size_t usual =
      overflows || cells.size() == first_width_ ? header_.size() : first_width_;
  lines_.reject(fmt::format(
      "the row has {} cells, but one above has {}; put a cell in quotes if it holds the separator, "
      "and start a title with '# '",
      cells.size(), usual));
}

std::string RowReader::cell_in(const Texts& cells, const std::string& column) const {
  const std::size_t index = index_of(column, header_);
  if (index == absent) lines_.reject("no column above is headed " + quote(column));
  if (index < cells.size()) return cells[index];
  lines_.reject(fmt::format("{} has no column {}; fill it in, or start the row with '# '",
                            quote(lines_.row()), detail::escape(column, 60)));
}

/// A long line comes in pieces, and `goes_on` for all but the first.
void RowReader::add_list(std::deque<Entry>& entries, bool goes_on) {
  const std::string row = lines_.row();
  Cells cells(row, Cells::any_gap);
  if (cells.has_open_quote) lines_.reject(quote(cells.texts.back()) + " has no closing quote");
  if (layout_.kind == Kind::argument && !cells.comment.empty()) cells = Cells(row, Cells::nothing);
  const std::string_view whole(row.data(), row.size() - cells.comment.size());
  const std::string_view line = without_gaps(whole);
  if (is_money(line)) {
    cells = Cells(line, Cells::nothing);
  } else if (const auto piece = spaced_thousands_in(line)) {
    lines_.reject(two_readings(*piece));
  }

  if (!goes_on) shape_ = {};
  shape_.delimiters += delimiters_in(whole);
  const auto add = [&](std::string_view text) {
    const auto cut = [&](char sign) -> std::optional<std::string> {
      const std::size_t at = layout_.kind == Kind::takes ? text.find(sign) : absent;
      if (at == absent) return std::nullopt;
      return std::string(std::exchange(text, text.substr(0, at)).substr(at + 1));
    };
    const std::optional<std::string> cost = cut('@');
    const std::optional<std::string> supply = cut(':');
    entries.push_back({std::string(text), supply, lines_.line(), false, cost});
    ++shape_.numbers;
  };
  for (std::size_t at = 0; at < cells.texts.size(); ++at) {
    const std::string& cell = cells.texts[at];
    if (cell.find(',') == absent || cells.is_quoted[at] || detail::has_currency(cell)) {
      shape_.delimiters -= delimiters_in(cell);
      add(cell);
      continue;
    }
    if (cells.texts.size() > 1 && may_be_one(cell)) lines_.reject(two_readings(cell));
    try {
      for (const std::string_view item : detail::split_list(cell)) add(item);
    } catch (const InputError&) {
      lines_.reject(two_readings(cell));
    }
  }
  while (!cells.comment.empty() && lines_.is_cut()) lines_.next();
  if (!lines_.is_cut() && shape_.numbers > 0) require_list(goes_on ? "" : line);
}

/// Refuses a table, and a line that may be one number unless the others show that it is not.
void RowReader::require_list(std::string_view line) {
  const bool may_be_table = layout_.kind == Kind::piles || layout_.kind == Kind::takes;
  if (rows_++ == 0) {
    // A header names several columns; a caption that a spreadsheet has padded does not.
    above_ = {delimiters_in(without_gaps(title_)) > 0 ? delimiters_in(title_) : 0, 0};
    needs_second_row_ = may_be_table && (shape_.numbers > 1 || shape_.delimiters > 0);
  }
  const bool has_its_delimiters = shape_.delimiters > 0 && shape_.delimiters == above_.delimiters;
  const bool is_table =
      may_be_table && (rows_ == 1 ? has_its_delimiters
                                  : rows_ == 2 && std::max(shape_.numbers, above_.numbers) > 1 &&
                                        (has_its_delimiters || shape_.numbers == above_.numbers));
  const bool is_doubtful = shape_.numbers > 1 && may_be_one(line);
  if (is_table && (rows_ == 1 || doubt_.empty())) {
    lines_.reject("this is a table, not a list; choose a column with --column, as in --column 2");
  }
  const bool is_under_one_word = rows_ == 1 && Cells(title_, Cells::any_gap).texts.size() == 1;
  if (is_doubtful && (is_under_one_word || !is_rather_several(line, shape_.numbers, layout_))) {
    lines_.reject(two_readings(line));
  }
  if (is_doubtful && doubt_.empty()) doubt_ = lines_.where() + two_readings(line);
  has_several_on_a_line_ |= shape_.numbers > 1 && !is_doubtful;
  if (may_be_table && rows_ > 1 && !doubt_.empty() && (is_table || !has_several_on_a_line_)) {
    throw InputError(doubt_);
  }
  above_ = shape_;
}

}  // namespace stones::app
