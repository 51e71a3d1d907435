#pragma once

#include <array>
#include <vector>

#include "picture/axis.hpp"

namespace stones::app {

/// How many values of each size fall into each column of a picture. The rows grow taller as the
/// values spread, so its memory does not grow.
class Density {
 public:
  explicit Density(std::size_t columns) : cells_(columns * rows) {}

  void add(std::size_t column, Count value) {
    if (value < least_ || value > most_) widen_to(value);
    ++cells_[column * rows + (value >> shift_) - (least_ >> shift_)];
  }

  [[nodiscard]] bool is_empty() const { return least_ > most_; }
  [[nodiscard]] Count least() const { return least_; }
  [[nodiscard]] Count most() const { return most_; }

  /// Shades each column from light to dark, where it has most. The columns fill `from`..`to`.
  void draw(Canvas& canvas, double from, double to, const Axis& values) const;

  static constexpr std::array<std::string_view, 5> shades{"#BFDCEC", "#8CC0DC", "#4D9CC9",
                                                          colours::blue, "#00456B"};

 private:
  static constexpr std::size_t rows = 128;

  void widen_to(Count value);

  std::vector<Count> cells_;
  Count least_ = ~Count{0};
  Count most_ = 0;
  unsigned shift_ = 0;  // A row has the values that agree above so many bits.
};

}  // namespace stones::app
