#include "picture/density.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace stones::app {

void Density::widen_to(Count value) {
  const Count old_first = least_ >> shift_;
  const unsigned old_shift = shift_;
  const bool was_empty = is_empty();
  least_ = std::min(least_, value);
  most_ = std::max(most_, value);
  while ((most_ >> shift_) - (least_ >> shift_) >= rows) ++shift_;
  if (was_empty || (shift_ == old_shift && least_ >> shift_ == old_first)) return;
  std::vector<Count> moved(cells_.size());
  for (std::size_t at = 0; at < cells_.size(); ++at) {
    if (cells_[at] == 0) continue;
    const Count row = ((old_first + at % rows) >> (shift_ - old_shift)) - (least_ >> shift_);
    moved[at - at % rows + row] += cells_[at];
  }
  cells_ = std::move(moved);
}

void Density::draw(Canvas& canvas, double from, double to, const Axis& values) const {
  const std::size_t columns = cells_.size() / rows;
  const double width = (to - from) / static_cast<double>(columns);
  const Amount row_size = Amount{1} << shift_;
  const double pitch = values.place_of(values.low) - values.place_of(values.low + row_size);
  // Where the values are few, each is a band of its own.
  const double thickness = std::clamp(pitch, 2.0, 20.0);
  std::array<std::string, shades.size()> paths;
  for (std::size_t column = 0; column < columns; ++column) {
    const std::span<const Count> cells = std::span(cells_).subspan(column * rows, rows);
    const auto fullest = static_cast<double>(*std::max_element(cells.begin(), cells.end()));
    const auto shade_of = [&](std::size_t row) {
      if (cells[row] == 0) return shades.size();
      return static_cast<std::size_t>(std::sqrt(static_cast<double>(cells[row]) / fullest) * 4.99);
    };
    const auto middle_of = [&](std::size_t row) {
      const Amount middle = (Amount{least_ >> shift_} + row) * row_size + row_size / 2;
      return values.place_of(std::clamp<Amount>(middle, least_, most_));
    };
    for (std::size_t row = 0, end = 1; row < rows; row = end++) {
      if (cells[row] == 0) continue;
      while (pitch <= thickness && end < rows && shade_of(end) == shade_of(row)) ++end;
      const long top = std::lround(middle_of(end - 1) - thickness / 2);
      paths.at(shade_of(row)) +=
          fmt::format("M{:.1f} {}v{}", from + (static_cast<double>(column) + 0.5) * width, top,
                      std::lround(middle_of(row) + thickness / 2) - top);
    }
  }
  for (std::size_t shade = 0; shade < shades.size(); ++shade) {
    canvas.strokes(paths.at(shade), width + 0.6, shades.at(shade), "density");
  }
}

}  // namespace stones::app
