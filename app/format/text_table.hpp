#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "output/output.hpp"
#include "settings/amounts.hpp"

namespace stones::app {

/// Aligned columns for people. Widths are fixed up front, so rows can stream.
class TextTable {
 public:
  enum class Align { left, right };

  struct Column {
    std::string title;
    Align align;
    std::size_t width = 0;  ///< Of the widest value.
    bool shown = true;
  };

  /// Writes the titles.
  TextTable(Output& output, std::vector<Column> columns);

  /// Takes one value for each column, shown or not.
  void add_row(std::span<const std::string_view> values);
  void add_row(std::initializer_list<std::string_view> values) { add_row(std::span(values)); }

  /// How many cells of a terminal the text fills.
  static std::size_t width_of(std::string_view text);

  /// A column for numbers up to `largest`.
  static Column numbers(std::string title, Amount largest, const Amounts& amounts = {}) {
    return {std::move(title), Align::right, amounts.spell(largest).size()};
  }

 private:
  Output& output_;
  std::vector<Column> columns_;
  std::string line_;  // Kept, so that a row allocates nothing.
};

}  // namespace stones::app
