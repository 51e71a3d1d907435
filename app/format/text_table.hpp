#pragma once

#include <cstddef>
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
  void add_row(const std::vector<std::string>& values);

  /// How many cells of a terminal the text fills.
  static std::size_t width_of(std::string_view text);

  /// A column for numbers up to `largest`.
  static Column numbers(std::string title, Amount largest, const Amounts& amounts = {}) {
    return {std::move(title), Align::right, amounts.spell(largest).size()};
  }

 private:
  Output& output_;
  std::vector<Column> columns_;
};

}  // namespace stones::app
