#pragma once

#include "counts/count_method.hpp"
#include "rules/item.hpp"

namespace stones::detail {

/// Counts bags by their total and their weight, which no item lowers. It has a row for each weight,
/// and is the product of one series for each item. Cost: its cells times the items.
class WaysTable {
 public:
  struct Shape {
    Signed low;  ///< The totals that will be asked for.
    Signed high;
    Signed heaviest;
    bool ordered;

    /// It has one row, for the lightest bags of each total. A weight may then be negative.
    bool is_of_lightest = false;
  };

  /// It lays the table out, and builds nothing.
  WaysTable(std::vector<Item> items, const Shape& shape);

  /// Nothing if it does not serve the items.
  [[nodiscard]] std::optional<CountMethod::Price> price() const;

  /// One cell for each pile: its bags of these weights, or without any, of its answer's weight.
  [[nodiscard]] CountCells count(CountedPiles piles, const std::vector<Selection::Range>* weights,
                                 const Arithmetic& arithmetic) const;

 private:
  void set_zeros_aside();
  void lay_out_lightest();
  [[nodiscard]] CountCells count_by_weight(const Arithmetic& arithmetic) const;
  void fill_in_order(CountCells& cells) const;
  [[nodiscard]] CountCells count_lightest(const Arithmetic& arithmetic) const;

  /// The most that the takes of one sign add up to within the heaviest row.
  [[nodiscard]] Signed reach(int sign) const;
  [[nodiscard]] Signed rows() const { return shape_.is_of_lightest ? 1 : shape_.heaviest + 1; }

  Shape shape_;
  Signed origin_ = 0;  // The total of the bag that it starts from.
  Signed first_ = 0;   // The total of the first column.
  Signed columns_ = 0;
  std::vector<Item> items_;
  std::vector<Count> idle_supplies_;  // Of the items that change neither a total nor a weight.
  int sign_ = 1;                      // -1 if it counts the mirror image.
  bool serves_ = true;
};

}  // namespace stones::detail
