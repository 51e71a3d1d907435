#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "format/format.hpp"
#include "output/output.hpp"
#include "stones/number.hpp"

namespace stones::app {

/// A number that is already spelled out: an amount, or a count of any size.
struct Digits {
  std::string text;
};

/// A number, an answer, a name, a truth, or nothing.
using Cell = std::variant<Count, Digits, Answer, std::string_view, bool, std::monostate>;

/// The cell for so many units of the last decimal place.
inline Cell amount_cell(Count units, unsigned places) {
  return places == 0 ? Cell(units) : Digits{to_string(units, places)};
}

/// Writes rows as CSV with a header, as JSON Lines, or as text with spaces between the cells.
class RowWriter {
 public:
  struct Key {
    std::string_view name;
    bool in_json = true;
  };
  using Keys = std::vector<Key>;

  /// Writes the header.
  RowWriter(Output& output, Format format, Keys keys);

  /// Takes one cell for each key.
  void write(std::span<const Cell> cells);
  void write(std::initializer_list<Cell> cells) { write(std::span(cells)); }

  /// In JSON, makes the rows up to close_list() the list `key` in an object that starts with
  /// `head`.
  using Head = std::vector<std::pair<std::string_view, Cell>>;
  void open_list(const Head& head, std::string_view key);
  void close_list();

 private:
  void append(const Cell& cell);

  Output& output_;
  Format format_;
  Keys keys_;
  bool in_list_ = false;
  std::string_view before_row_;
  fmt::memory_buffer text_;
};

}  // namespace stones::app
