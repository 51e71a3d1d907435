#include "input/list_reader.hpp"

#include <algorithm>
#include <utility>

#include "input/cells.hpp"
#include "input/shapes.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

std::string_view without_gaps(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t,;"), line.size()));
  return without_blanks(line.substr(0, line.find_last_not_of(" \t,;") + 1));
}

Count delimiters_in(std::string_view line) {
  return static_cast<Count>(std::count_if(
      line.begin(), line.end(), [](char c) { return c == ',' || c == ';' || c == '\t'; }));
}

/// Where something else separates the numbers, a space may group thousands: 1 250; 2 500.
std::string_view spaced_thousands_in(std::string_view line) {
  for (const char separator : {';', ',', '\t'}) {
    if (line.find(separator) == line.npos || line.find('"') != line.npos) continue;
    for (const std::string_view piece : Cells(line, separator).texts) {
      if (piece.find(' ') != piece.npos && may_be_one(piece)) return piece;
    }
  }
  return "";
}

bool is_empty_cell(std::string_view line) { return without_blanks(line) == "\"\""; }

}  // namespace

ListReader::ListReader(LineReader lines, const Layout& layout)
    : lines_(std::move(lines)), kind_(layout.kind), has_places_(layout.amounts.places > 0) {
  if (kind_ != Layout::Kind::argument) require_list(skip_titles());
}

/// Of two lines of words in a row, the second may be the header or the first value.
std::string ListReader::skip_titles() {
  std::string header;
  std::string fault;  // It holds unless a header follows.
  Count header_line = 0;
  for (std::size_t bytes = 0; lines_.next() && bytes < LineReader::most_bytes_ahead;) {
    const std::string& row = lines_.row();
    require_text(lines_);
    if (is_blank_line(row)) {
      if (!blank_line_ && without_gaps(row).empty()) blank_line_ = lines_.line();
      header_line = 0;
      continue;
    }
    const Cells words(row, Cells::any_gap);
    if (words.size() > 0 ? !is_words(words.texts[0]) || is_money(without_gaps(row))
                         : is_empty_cell(row) && kind_ == Layout::Kind::piles) {
      if (!fault.empty()) throw InputError(fault);
      lines_.put_back();
      return header;
    }
    if (words.size() > 0 && named_separator(row).empty()) {
      const auto is_figure = [](std::string_view word) { return Spelling(word).is_figure(); };
      const std::string why =
          std::any_of(words.texts.begin(), words.texts.end(), is_figure) ? title_or_data(row)
          : header_line == 0
              ? ""
              : detail::quote(row) +
                    " is ambiguous: if it is the header, put a blank line above it; if it is "
                    "data, write it as a number";
      fault = why.empty() ? "" : lines_.where(lines_.line()) + why;
      header = row;
      header_line = lines_.line();
      blank_line_.reset();
      bytes += row.size();
      if (lines_.is_cut() && words.comment.empty()) lines_.reject(title_or_data(row));
    }
    lines_.skip_line();
  }
  if (header.empty()) return header;
  lines_.reject(std::max<Count>(header_line, 1),
                detail::quote(header) +
                    " is not a number, and no line of numbers follows; for a table, give --column");
}

void ListReader::require_list(const std::string& header) {
  const bool is_under_one_word = Cells(header, Cells::any_gap).size() == 1;
  is_column_of_piles_ = is_under_one_word && kind_ == Layout::Kind::piles;
  LineReader ahead = lines_;
  const bool may_be_table = kind_ != Layout::Kind::test;
  const Shape first = may_be_table || is_under_one_word ? next_shape(ahead) : Shape{};
  const auto reject_table = [&](Count line) {
    lines_.reject(line,
                  "this is a table, not a list; choose a column with --column, as in --column 2");
  };
  // A header names several columns; a caption that a spreadsheet has padded does not.
  if (may_be_table && delimiters_in(without_gaps(header)) > 0 &&
      first.delimiters == delimiters_in(header)) {
    reject_table(first.line);
  }
  if (is_under_one_word && !first.doubtful.empty()) {
    lines_.reject(first.line, two_readings(first.doubtful));
  }
  if (!may_be_table || (first.numbers < 2 && first.delimiters == 0)) return;

  const Shape second = next_shape(ahead);
  if (second.numbers == 0) return;
  const bool is_table = std::max(first.numbers, second.numbers) > 1 &&
                        (first.numbers == second.numbers ||
                         (first.delimiters > 0 && first.delimiters == second.delimiters));
  if (!first.doubtful.empty() && (is_table || second.numbers < 2 || !second.doubtful.empty())) {
    lines_.reject(first.line, two_readings(first.doubtful));
  }
  if (is_table) reject_table(second.line);
}

/// That of the next line with numbers; empty if there is none within sight.
ListReader::Shape ListReader::next_shape(LineReader& ahead) const {
  Shape shape;
  for (bool goes_on = false; ahead.next(); goes_on = ahead.is_cut()) {
    if (!goes_on && is_blank_line(ahead.row())) continue;
    const Numbers numbers = split(ahead);
    shape = {shape.numbers + numbers.texts.size(),
             (goes_on ? shape.delimiters : 0) + numbers.delimiters, ahead.line(),
             std::string(goes_on ? "" : numbers.doubtful)};
    if (numbers.has_comment) ahead.skip_line();
    if (!ahead.is_cut() && shape.numbers > 0) return shape;
  }
  return {};
}

std::optional<Entry> ListReader::next() {
  while (used_ == numbers_.texts.size()) {
    if (!next_line()) return std::nullopt;
  }
  Entry entry{numbers_.texts[used_++]};
  for (const auto& [sign, field] : {std::pair{'@', &Entry::cost}, {':', &Entry::supply}}) {
    const std::size_t at = entry.amount.find(sign);
    if (kind_ != Layout::Kind::takes || at == entry.amount.npos) continue;
    entry.*field = entry.amount.substr(at + 1);
    entry.amount = entry.amount.substr(0, at);
  }
  return entry;
}

bool ListReader::next_line() {
  if (numbers_.has_comment) lines_.skip_line();
  const bool goes_on = lines_.is_cut() && !is_first_line_;
  numbers_ = {};
  used_ = 0;
  if (!lines_.next()) return false;
  if (kind_ == Layout::Kind::piles && is_empty_cell(lines_.row())) {
    lines_.reject("the cell is empty; fill it in, or delete the line");
  }
  if (kind_ != Layout::Kind::argument && is_blank_line(lines_.row())) {
    if (!goes_on && !blank_line_) blank_line_ = lines_.line();
    return true;
  }
  numbers_ = split(lines_);
  if (numbers_.texts.empty()) return true;
  if (is_column_of_piles_ && blank_line_) {
    lines_.reject(*blank_line_,
                  "under a header, a blank line is an empty cell; fill it in, or delete the line");
  }
  const bool is_first = std::exchange(is_first_line_, false);
  if (numbers_.doubtful.empty() || goes_on) {
    has_several_on_a_line_ |= numbers_.texts.size() > 1;
    return true;
  }
  const bool may_be_column = kind_ == Layout::Kind::piles || kind_ == Layout::Kind::takes;
  if (!is_rather_several() || (may_be_column && !is_first && !has_several_on_a_line_)) {
    lines_.reject(two_readings(numbers_.doubtful));
  }
  return true;
}

/// Whether a line that may be one number is nearly always meant as several, if nothing around it
/// says otherwise.
bool ListReader::is_rather_several() const {
  const std::string_view line = numbers_.doubtful;
  if (line[0] == '0' || line.find(" 0") != line.npos || line.find(",0") != line.npos) return false;
  if (Spelling(line.substr(0, line.find(':'))).proven_mark() == Mark::comma) return !has_places_;
  return kind_ == Layout::Kind::takes ? numbers_.texts.size() > 2 : line.find(',') == line.npos;
}

ListReader::Numbers ListReader::split(const LineReader& lines) const {
  const std::string_view row = lines.row();
  Cells cells(row, Cells::any_gap);
  if (cells.has_open_quote) {
    lines.reject(detail::quote(cells.texts.back()) + " has no closing quote");
  }
  if (kind_ == Layout::Kind::argument && !cells.comment.empty()) cells.split(row, Cells::nothing);
  const std::string_view whole = row.substr(0, row.size() - cells.comment.size());
  const std::string_view line = without_gaps(whole);
  Numbers numbers{{}, delimiters_in(whole), "", !cells.comment.empty()};
  if (is_money(line)) {
    cells.split(line, Cells::nothing);
  } else if (const std::string_view piece = spaced_thousands_in(line); !piece.empty()) {
    lines.reject(two_readings(piece));
  }
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::string_view cell = cells.texts[at];
    if (cell.find(',') == cell.npos || cells.is_quoted[at] || detail::has_currency(cell)) {
      numbers.delimiters -= delimiters_in(cell);
      numbers.texts.push_back(cell);
      continue;
    }
    if (cells.size() > 1 && may_be_one(cell)) lines.reject(two_readings(cell));
    try {
      for (const std::string_view item : detail::split_list(cell)) numbers.texts.push_back(item);
    } catch (const InputError&) {
      lines.reject(two_readings(cell));
    }
  }
  if (numbers.texts.size() > 1 && !lines.is_cut() && may_be_one(line)) numbers.doubtful = line;
  return numbers;
}

void ListReader::take_plain_lines(std::vector<Pile>& numbers, std::size_t size) {
  if (used_ == numbers_.texts.size()) lines_.take_plain_lines(numbers, size);
}

}  // namespace stones::app
