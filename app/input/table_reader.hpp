#pragma once

#include "input/cells.hpp"
#include "input/table_form.hpp"

namespace stones::app {

/// Finds the amount in each row of a table. It refuses a row whose cells may have moved.
class TableReader {
 public:
  /// `lines` stands before the first row.
  TableReader(LineReader lines, TableForm form, const Column& column, Layout::Kind kind);

  /// Nothing at the end.
  std::optional<Entry> next();

  /// The cells of the latest row that are not empty, and hold no amount, supply or cost.
  [[nodiscard]] const std::vector<std::string_view>& other_cells() const { return others_; }

  [[nodiscard]] const LineReader& lines() const { return lines_; }
  [[nodiscard]] char separator() const { return form_.separator; }

 private:
  /// A column that the user has picked.
  struct Picked {
    std::string name;
    std::size_t index;
  };

  [[nodiscard]] std::optional<Picked> pick(const std::optional<std::string>& column) const;
  [[nodiscard]] std::string_view cell_in(const Picked& column) const;
  void skip_comment();
  bool skips_footer();
  std::optional<Entry> read_row();
  void require_width();
  void require_whole_amount(const Picked& column);
  [[nodiscard]] bool has_uneven_rows() const;

  LineReader lines_;
  TableForm form_;
  Layout::Kind kind_;
  Picked amounts_;
  std::optional<Picked> supplies_;
  std::optional<Picked> costs_;
  std::optional<Picked> labels_;
  std::size_t first_width_ = 0;
  std::optional<bool> is_even_;  // Whether each row is as wide as the header, once that is known.
  bool has_ended_ = false;
  Cells cells_;
  std::vector<std::string_view> others_;
};

}  // namespace stones::app
