#pragma once

#include <functional>
#include <string>
#include <vector>

#include "picture/canvas.hpp"
#include "settings/amounts.hpp"

namespace stones::app {

/// With a comma after each three digits, from five digits up.
std::string grouped(std::string number);

/// Maps the values low..high to the places from..to, and picks round ones to label.
struct Axis {
  struct Tick {
    double place;
    std::string label;
  };

  [[nodiscard]] double place_of(Amount value) const;

  /// As many as have room, along a level axis or an upright one.
  [[nodiscard]] std::vector<Tick> ticks(bool is_level) const;

  /// Draws a level axis at height `y`, with its name below.
  void draw_level(Canvas& canvas, double y, std::string_view name) const;

  Amount low;
  Amount high;
  double from;
  double to;
  std::function<std::string(Amount)> spell;
  Amount least_step = 1;
};

}  // namespace stones::app
