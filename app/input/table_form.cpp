#include "input/table_form.hpp"

#include <algorithm>

#include "input/cells.hpp"
#include "input/shapes.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

/// Goes to the next line that is neither blank nor a comment; false at the end.
bool next_row(LineReader& lines) {
  while (lines.next()) {
    if (is_comment(lines.row())) {
      lines.skip_line();
    } else if (!is_blank_line(lines.row())) {
      return true;
    }
  }
  return false;
}

/// The number of cells in the row below, if there is one.
std::optional<std::size_t> width_below(LineReader ahead, char separator) {
  Cells cells;
  return next_row(ahead) && cells.read(ahead, separator) ? std::optional(cells.size())
                                                         : std::nullopt;
}

std::vector<std::string> names_in(const Cells& cells) {
  std::vector<std::string> names;
  for (std::size_t at = 0; at < cells.size(); ++at) names.push_back(cells.unquoted(at));
  return names;
}

template <class Texts>
std::ptrdiff_t filled_in(const Texts& texts) {
  return std::count_if(texts.begin(), texts.end(), [](auto& text) { return !text.empty(); });
}

bool is_lone_amount(std::string_view row) {
  const Cells words(row, Cells::any_gap);
  if (words.size() != 1) return is_money(row) && row.find(',') == row.npos;
  const std::string_view word = words.texts[0].substr(0, words.texts[0].find_first_of(":@"));
  return (words.is_quoted[0] || word.find(',') == word.npos) && is_number(word);
}

class TableFinder {
 public:
  TableFinder(LineReader& lines, const Column& column, const Layout& layout)
      : lines_(lines), column_(column), layout_(layout) {}

  std::optional<TableForm> find() {
    if (!next_row(lines_)) return std::nullopt;
    if (const std::string_view named = named_separator(lines_.row()); !named.empty()) {
      delimiters_ = named;
    } else {
      lines_.put_back();
    }
    const std::optional<Count> number = detail::plain_value(column_.amounts);
    return number ? find_by_number(*number - 1) : find_by_name();
  }

 private:
  /// Those that the row may have, in the order in which they are tried.
  [[nodiscard]] std::string separators_for(std::string_view row) const {
    return row.find_first_of(delimiters_) == row.npos ? std::string(1, Cells::spaces) : delimiters_;
  }

  /// The header is the first row where some separator sets the name apart.
  std::optional<TableForm> find_by_name() {
    TableForm widest{Cells::nothing};
    Count widest_line = lines_.line();
    for (LineReader ahead = lines_; next_row(ahead);) {
      require_text(ahead);
      for (const char separator : Cells::nothing + separators_for(ahead.row())) {
        LineReader row = ahead;
        Cells cells;
        if (!cells.read(row, separator)) continue;
        // Spaces may also stand within a name.
        if (separator == Cells::spaces &&
            width_below(row, separator).value_or(cells.size()) != cells.size()) {
          continue;
        }
        const TableForm form{separator, names_in(cells)};
        if (form.index_of(column_.amounts)) {
          lines_.skip_to(row);
          return form;
        }
        if (separator != Cells::spaces && filled_in(form.header) > filled_in(widest.header) &&
            std::none_of(cells.texts.begin(), cells.texts.end(), is_number)) {
          widest = form;
          widest_line = row.line();
        }
      }
      if (widest.header.size() < 2 && is_lone_amount(ahead.row())) return std::nullopt;
    }
    lines_.reject(widest_line, widest.lacks(column_.amounts));
  }

  /// The separator is the first that puts a number in the column, in the first row that has one.
  std::optional<TableForm> find_by_number(std::size_t index) {
    bool is_under_a_table = false;
    bool has_lone_amount = false;
    for (LineReader ahead = lines_; next_row(ahead);) {
      require_text(ahead);
      has_lone_amount |= is_lone_amount(ahead.row()) && !Cells(ahead.row(), ',').at(0).empty();
      if (has_lone_amount && !is_under_a_table) break;
      for (const char separator : separators_for(ahead.row())) {
        LineReader row = ahead;
        Cells cells;
        if (!cells.read(row, separator) || cells.size() < 2) continue;
        is_under_a_table |= separator != Cells::spaces && filled_in(cells.texts) > 1;
        if (is_number(cells.at(index)) && !is_title_with_number(row, cells, separator)) {
          return settle_around(row, cells, separator, index);
        }
      }
    }
    if (has_lone_amount) return std::nullopt;
    lines_.reject("no row from here on has a number in column " + column_.amounts);
  }

  /// "Statement 2024" and "#b-file 1" look like rows whose cells are set apart by spaces.
  [[nodiscard]] bool is_title_with_number(LineReader row, const Cells& cells,
                                          char separator) const {
    if (separator != Cells::spaces) return false;
    if (cells.texts[0].starts_with('#')) return true;
    if (!is_words(cells.texts[0]) || !next_row(row)) return false;
    const Cells below(row.row(), separator);
    return below.size() != cells.size() &&
           (separators_for(row.row()) == delimiters_ ||
            std::none_of(below.texts.begin(), below.texts.end(), is_number));
  }

  /// The header is the fullest row above that has words in the column, and of several the first
  /// since a blank line. Whatever follows it is data, so that a word for a number is not lost.
  TableForm settle_around(const LineReader& first, const Cells& first_cells, char separator,
                          std::size_t index) {
    TableForm form{separator};
    std::string title;
    std::string fault;  // It holds unless a header follows.
    Cells cells;
    Count last_line = 0;
    bool has_rows = false;
    for (LineReader row = lines_; next_row(row) && row.line() < first.line();
         last_line = row.line()) {
      cells.read(row, separator);
      const bool fits = separator == Cells::spaces
                            ? cells.size() == first_cells.size() &&
                                  (!cells.at(0).starts_with('#') || !form.header.empty())
                            : cells.size() > std::max<std::size_t>(index, 1);
      const bool is_header =
          fits && is_words(cells.at(index)) && !is_number(cells.at(0)) &&
          (row.line() > last_line + 1 || filled_in(cells.texts) > filled_in(form.header));
      if (is_header) {
        form.header = names_in(cells);
        fault.clear();
        has_rows = false;
      } else if ((has_rows |= fits) || !form.header.empty()) {
        continue;
      } else {
        title = row.row();
        const Cells words(title, Cells::any_gap);
        if (std::any_of(words.texts.begin(), words.texts.end(), is_number)) {
          fault = row.where(row.line()) + title_or_data(title);
        }
      }
      lines_.skip_to(row);
    }
    if (!fault.empty()) throw InputError(fault);
    if (form.header.empty()) {
      require_clear_rows(first, first_cells, separator, index, !title.empty());
    }
    return form;
  }

  /// With no header to go by, the separator may lie within an amount.
  void require_clear_rows(const LineReader& first, const Cells& cells, char separator,
                          std::size_t index, bool has_title) const {
    const std::string_view row = without_blanks(first.row());
    const std::string_view spaced = Cells(row, Cells::spaces).at(index);
    if (separator == ',' && index > 0 && is_number(spaced) &&
        spaced.ends_with(',' + std::string(cells.at(index)))) {
      first.reject(two_readings(spaced));
    }
    if (may_be_one(row) &&
        (detail::has_currency(row) || (index == 0 && (has_title || may_be_one_column(first))))) {
      first.reject(two_readings(row));
    }
    LineReader below = first;
    if (cells.at(0).empty() && next_row(below) && !Cells(below.row(), separator).at(0).empty()) {
      first.reject(
          "the row starts with an empty cell, as a header may; give --column its name there, or "
          "delete it");
    }
  }

  /// Whether each row in sight may be one amount. Whole piles have no decimal comma.
  [[nodiscard]] bool may_be_one_column(LineReader ahead) const {
    if (column_.supplies) return false;
    const bool has_decimals = layout_.kind == Layout::Kind::takes || layout_.amounts.places > 0;
    do {
      const std::string_view row = without_blanks(ahead.row());
      if (!may_be_one(row) || (!has_decimals && Spelling(row).proven_mark() == Mark::comma)) {
        return false;
      }
    } while (next_row(ahead));
    return true;
  }

  LineReader& lines_;
  const Column& column_;
  const Layout& layout_;
  std::string delimiters_ = "\t;,";
};

}  // namespace

std::optional<std::size_t> TableForm::index_of(const std::string& column) const {
  if (const auto number = detail::plain_value(column)) return *number - 1;
  const bool is_exact = std::count(header.begin(), header.end(), column) > 0;
  const std::string lower = detail::ascii_lower(without_blanks(column));
  const auto matches = [&](const std::string& name) {
    return is_exact ? name == column : detail::ascii_lower(name) == lower;
  };
  const auto found = std::find_if(header.begin(), header.end(), matches);
  if (found == header.end()) return std::nullopt;
  if (std::any_of(found + 1, header.end(), matches)) {
    throw InputError("several columns are headed " + detail::quote(column) +
                     "; give --column a number");
  }
  return found - header.begin();
}

std::string TableForm::lacks(const std::string& column) const {
  constexpr std::size_t most_bytes_of_names = 400;
  std::string names;
  for (const std::string& name : header) {
    if (name.empty()) continue;
    names += names.size() > most_bytes_of_names ? "..., " : detail::quote(name) + ", ";
    if (names.ends_with("..., ")) break;
  }
  return "no column is headed " + detail::quote(column) + "; give " +
         (names.empty() ? "" : "one of " + names + "or ") + "a number from 1";
}

std::vector<std::string> column_names(Source bytes) {
  constexpr int most_tried = 50;
  const LineReader lines(std::move(bytes), [](const std::string&) {});
  // A decimal comma makes numbers of the cells too, so the other separators come first.
  const std::string separators{'\t', ';', ',', Cells::spaces};
  TableForm best{Cells::nothing};
  for (int number = 1; number <= most_tried; ++number) {
    LineReader ahead = lines;
    try {
      std::optional<TableForm> form =
          find_table(ahead, {std::to_string(number)}, {Layout::Kind::takes});
      if (!form || separators.find(form->separator) >= separators.find(best.separator)) continue;
      form->header.resize(
          std::max(form->header.size(), width_below(ahead, form->separator).value_or(0)));
      best = std::move(*form);
    } catch (const InputError&) {
      continue;  // That column has no amounts.
    }
  }
  return best.header;
}

std::optional<TableForm> find_table(LineReader& lines, const Column& column, const Layout& layout) {
  return TableFinder(lines, column, layout).find();
}

}  // namespace stones::app
