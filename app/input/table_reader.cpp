#include "input/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "input/shapes.hpp"
#include "input/totals.hpp"
#include "text.hpp"

namespace stones::app {

TableReader::TableReader(LineReader lines, TableForm form, const Column& column, Layout::Kind kind)
    : lines_(std::move(lines)),
      form_(std::move(form)),
      kind_(kind),
      amounts_(pick(column.amounts).value_or(Picked{})) {
  if (kind != Layout::Kind::takes) return;
  supplies_ = pick(column.supplies);
  costs_ = pick(column.costs);
  labels_ = pick(column.labels);
}

std::optional<TableReader::Picked> TableReader::pick(
    const std::optional<std::string>& column) const {
  if (!column) return std::nullopt;
  const std::optional<std::size_t> index = form_.index_of(*column);
  if (!index) lines_.reject(form_.lacks(*column));
  return Picked{detail::escape(*column, 60), *index};
}

std::optional<Entry> TableReader::next() {
  Count blank_line = 0;  // The first since the last row, if not 0.
  while (!has_ended_ && lines_.next()) {
    if (is_blank_line(lines_.row())) {
      if (blank_line == 0) blank_line = lines_.line();
      continue;
    }
    if (is_comment(lines_.row())) {
      skip_comment();
      continue;
    }
    if (blank_line > 0 && skips_footer()) break;
    if (blank_line > 0 && form_.separator == Cells::nothing && kind_ != Layout::Kind::takes) {
      lines_.reject(blank_line,
                    "column " + amounts_.name + " is empty; fill it in, or delete the row");
    }
    blank_line = 0;
    if (std::optional<Entry> entry = read_row()) return entry;
  }
  has_ended_ = true;
  return std::nullopt;
}

/// A row such as "# 46,500" starts as a comment does.
void TableReader::skip_comment() {
  cells_.split(lines_.row(), form_.separator);
  if (is_number(cells_.at(amounts_.index))) {
    const std::string row = detail::quote(lines_.row());
    if (labels_ && labels_->index == 0) {
      lines_.reject(
          row +
          " is ambiguous: if it is a row, put its label in quotes; if it is a comment, delete it");
    }
    lines_.note(lines_.line(), row + " is left out, as a comment");
  }
  lines_.skip_line();
}

/// Text after a blank line is a footer if nothing from there to the end may be an amount.
bool TableReader::skips_footer() {
  LineReader ahead = lines_;
  do {
    if (is_blank_line(ahead.row()) || is_comment(ahead.row())) continue;
    cells_.read(ahead, form_.separator);
    const std::string_view cell = cells_.at(amounts_.index);
    const bool is_like_a_row = cells_.size() == first_width_ && !is_words(cell) &&
                               (!cell.empty() || kind_ != Layout::Kind::takes);
    const bool has_cents = std::any_of(cells_.texts.begin(), cells_.texts.end(), [](auto text) {
      return Spelling(text).is_figure() && text.find_first_of(".,") != text.npos;
    });
    if (is_like_a_row || has_cents || is_number(cell)) return false;
  } while (ahead.next());
  if (!ahead.has_read_all() || first_width_ == 0) return false;
  lines_.note(lines_.line(),
              detail::quote(lines_.row()) + " and what follows is left out, as a footer");
  return true;
}

/// Nothing if the row has no take, as where a ledger has debits and credits side by side.
std::optional<Entry> TableReader::read_row() {
  if (!cells_.read(lines_, form_.separator)) {
    lines_.reject(detail::quote(lines_.row()) +
                  (cells_.has_open_quote ? " has no closing quote" : " is too long for a row"));
  }
  Entry entry{cell_in(amounts_)};
  require_width();
  others_.clear();
  for (std::size_t at = 0; at < cells_.size(); ++at) {
    const std::string_view cell = cells_.texts[at];
    if (cell.starts_with('"') && !cells_.is_quoted[at] && cell.find('\n') != cell.npos) {
      lines_.reject(detail::quote(cell) + " has a stray quote, which joins several lines");
    }
    const auto is_here = [&](const std::optional<Picked>& column) {
      return column && column->index == at;
    };
    if (!cell.empty() && at != amounts_.index && !is_here(supplies_) && !is_here(costs_)) {
      others_.push_back(cell);
    }
  }
  require_whole_amount(amounts_);
  for (const auto& [column, field] :
       {std::pair{&supplies_, &Entry::supply}, {&costs_, &Entry::cost}}) {
    if (!*column) continue;
    entry.*field = cells_.at((*column)->index);
    require_whole_amount(**column);
  }
  if (labels_ && labels_->index < cells_.size()) entry.label = cells_.unquoted(labels_->index);

  const bool is_take = kind_ == Layout::Kind::takes;
  const bool has_digit = std::any_of(entry.amount.begin(), entry.amount.end(), detail::is_digit);
  if (is_take ? has_digit || !Spelling(entry.amount).is_blank() : !entry.amount.empty()) {
    if (labels_) (void)cell_in(*labels_);
    return entry;
  }
  if (is_take && entry.supply.value_or("").empty() && entry.cost.value_or("").empty()) {
    return std::nullopt;
  }
  if (std::none_of(others_.begin(), others_.end(), says_only_total)) {
    lines_.reject("column " + amounts_.name + " is empty; fill it in, or delete the row");
  }
  lines_.note(lines_.line(), detail::quote(lines_.row()) + " is left out, as a total");
  return std::nullopt;
}

std::string_view TableReader::cell_in(const Picked& column) const {
  if (column.index < cells_.size()) return cells_.texts[column.index];
  lines_.reject(fmt::format("{} has no column {}; fill it in, or start the row with '# '",
                            detail::quote(lines_.row()), column.name));
}

/// Under a header, a row may leave cells out at its end, or each row may end in more empty ones.
/// Where there is no header or spaces separate, only the width shows that no cell has moved.
void TableReader::require_width() {
  if (first_width_ == 0) first_width_ = cells_.size();
  const std::size_t width = form_.header.empty() ? first_width_ : form_.header.size();
  if (cells_.size() == width) return;
  is_even_ = false;
  const auto is_empty = [](std::string_view cell) { return cell.empty(); };
  if (!form_.header.empty() && form_.separator != Cells::spaces &&
      (cells_.size() < width || (cells_.size() == first_width_ &&
                                 std::all_of(cells_.texts.begin() + std::ssize(form_.header),
                                             cells_.texts.end(), is_empty)))) {
    return;
  }
  lines_.reject(fmt::format(
      "the row has {} cells, but one above has {}; put a cell in quotes if it holds the separator, "
      "and start a title with '# '",
      cells_.size(), width));
}

/// An unquoted 1,250.00 makes a row one cell wider. That shows only if the rows are even, and it is
/// known to be two numbers only if no row has words in the second place.
void TableReader::require_whole_amount(const Picked& column) {
  if (form_.separator != ',' || form_.header.empty() || is_even_ == true) return;
  const std::string_view cell = cells_.at(column.index);
  const std::string_view next = cells_.at(column.index + 1);
  if (&column == &amounts_ && !next.empty() && detail::is_letter(next[0])) is_even_ = false;
  if (cell.empty() || next.size() < 2 || cell.data() + cell.size() + 1 != next.data()) return;
  const std::string_view joined(cell.data(), cell.size() + 1 + next.size());
  if (!Spelling(joined).is_figure()) return;
  if (!is_even_) is_even_ = !has_uneven_rows();
  if (is_even_ == true) return;
  lines_.reject(detail::quote(joined) +
                " is ambiguous: for one amount, put it in quotes; for two cells, put a space after "
                "the comma");
}

bool TableReader::has_uneven_rows() const {
  Cells cells;
  for (LineReader ahead = lines_; ahead.next();) {
    if (is_comment(ahead.row()) || !cells.read(ahead, form_.separator)) continue;
    const std::string_view next = cells.at(amounts_.index + 1);
    const bool has_words = !next.empty() && detail::is_letter(next[0]);
    if ((cells.size() != form_.header.size() || has_words) && is_number(cells.at(amounts_.index))) {
      return true;
    }
  }
  return false;
}

}  // namespace stones::app
