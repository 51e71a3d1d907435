#include "picture/axis.hpp"

#include <algorithm>
#include <cmath>

namespace stones::app {

std::string grouped(std::string number) {
  const std::size_t start = number.starts_with('-') ? 1 : 0;
  std::size_t end = std::min(number.find('.'), number.size());
  if (end - start < 5) return number;
  while (end > start + 3) number.insert(end -= 3, ",");
  return number;
}

double Axis::place_of(Amount value) const {
  if (low == high) return (from + to) / 2;
  return from + (to - from) * static_cast<double>(value - low) / static_cast<double>(high - low);
}

std::vector<Axis::Tick> Axis::ticks(bool is_level) const {
  const double widest = std::max(Canvas::width_of(spell(low)), Canvas::width_of(spell(high)));
  const double room = is_level ? std::max(widest + 24, 56.0) : 36;
  const auto most = static_cast<Amount>(std::max(std::abs(to - from) / room, 1.0));
  Amount step = least_step;
  for (int turn = 0; step * most < high - low; ++turn) {
    step = turn % 3 == 1 ? step / 2 * 5 : step * 2;  // 1, 2, 5, 10
  }
  std::vector<Tick> ticks;
  for (Amount value = low / step * step; value <= high; value += step) {
    if (value >= low) ticks.push_back({place_of(value), spell(value)});
  }
  if (ticks.empty()) ticks.push_back({place_of(low), spell(low)});
  return ticks;
}

void Axis::draw_level(Canvas& canvas, double y, std::string_view name) const {
  canvas.box({from, y, to - from, 1}, colours::grey, "axis");
  double taken_up_to = 0;
  for (const auto& [place, label] : ticks(true)) {
    canvas.box({place - 0.5, y, 1, 7}, colours::grey, "tick");
    const double half = Canvas::width_of(label) / 2;
    const double middle = std::clamp(place, half + 8, Canvas::width - half - 8);
    if (middle - half < taken_up_to) continue;
    canvas.text(middle, y + 20, label, {Anchor::middle});
    taken_up_to = middle + half + 8;
  }
  canvas.text((from + to) / 2, y + 46, name, {Anchor::middle});
}

}  // namespace stones::app
