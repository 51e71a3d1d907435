#pragma once

#include "input/layout.hpp"
#include "input/line_reader.hpp"

namespace stones::app {

/// Finds the amounts of a list. It refuses a table, and a line that may be one number or two.
class ListReader {
 public:
  /// Goes past the titles, and looks at the first two lines.
  ListReader(LineReader lines, const Layout& layout);

  /// Nothing at the end.
  std::optional<Entry> next();

  /// Appends the plain numbers that need no waiting, until there are `size`.
  void take_plain_lines(std::vector<Pile>& numbers, std::size_t size);

  [[nodiscard]] const LineReader& lines() const { return lines_; }

 private:
  /// The numbers of a line, or of a piece of one.
  struct Numbers {
    std::vector<std::string_view> texts;
    Count delimiters = 0;
    std::string_view doubtful;  ///< The line, if its numbers may as well be one.
    bool has_comment = false;
  };

  /// What tells a table from a list.
  struct Shape {
    Count numbers = 0;
    Count delimiters = 0;
    Count line = 0;
    std::string doubtful;
  };

  /// Returns the last line of words above the numbers.
  std::string skip_titles();
  void require_list(const std::string& header);
  [[nodiscard]] Shape next_shape(LineReader& ahead) const;
  bool next_line();
  [[nodiscard]] Numbers split(const LineReader& lines) const;
  [[nodiscard]] bool is_rather_several() const;

  LineReader lines_;
  Layout::Kind kind_;
  bool has_places_;
  Numbers numbers_;
  std::size_t used_ = 0;
  bool is_first_line_ = true;
  bool has_several_on_a_line_ = false;
  bool is_column_of_piles_ = false;  // Then a blank line may be an empty cell.
  std::optional<Count> blank_line_;  // The first since the header or the last number.
};

}  // namespace stones::app
