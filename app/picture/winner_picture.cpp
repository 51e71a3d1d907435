#include "picture/winner_picture.hpp"

#include <fmt/format.h>

#include "picture/axis.hpp"

namespace stones::app {

WinnerPicture::WinnerPicture(PileRange range)
    : range_(range),
      piles_per_cell_(range.last - range.first < 2500 ? 1 : (range.last - range.first) / 400 + 1),
      wins_(static_cast<std::size_t>((range.last - range.first) / piles_per_cell_) + 1) {}

std::string WinnerPicture::draw(const Captions& captions, const Rules& rules) const {
  const auto spell = [&](Pile units) { return grouped(rules.amounts.spell(units)); };
  Canvas canvas(fmt::format("Who wins the piles {} to {}", spell(range_.first), spell(range_.last)),
                captions.rules);
  const double top = canvas.add_legend({{colours::blue, rules.names[0] + ", who starts"},
                                        {colours::orange, rules.names[1]}}) +
                     6;
  const std::size_t columns = wins_.size() <= 60     ? 10
                              : wins_.size() <= 400  ? 20
                              : wins_.size() <= 1000 ? 50
                                                     : 100;
  const std::size_t rows = (wins_.size() - 1) / columns + 1;
  const double height = std::min(380 / static_cast<double>(rows), 64.0);
  const double room = Canvas::width - 2 * Canvas::margin;
  const double widest = Canvas::width_of(spell(range_.last), 14);
  const bool names_each = piles_per_cell_ == 1 && widest + 6 < room / static_cast<double>(columns);
  const double left = Canvas::margin + (names_each ? 0 : widest + 10);
  const double width = (Canvas::margin + room - left) / static_cast<double>(columns);
  for (std::size_t at = 0; at < wins_.size(); ++at) {
    const std::size_t row = at / columns;
    const Box cell{left + static_cast<double>(at % columns) * width,
                   top + static_cast<double>(row) * height, width - 2, height - 2};
    const auto [first, second] = wins_[at];
    // A single pile among thousands must still show.
    const double share =
        second == 0  ? 1
        : first == 0 ? 0
                     : std::clamp(static_cast<double>(first) / static_cast<double>(first + second),
                                  0.06, 0.94);
    if (first > 0) {
      canvas.box({cell.x, cell.y, cell.width, cell.height * share}, colours::blue, "first");
    }
    if (second > 0) {
      canvas.box({cell.x, cell.y + cell.height * share, cell.width, cell.height * (1 - share)},
                 colours::orange, "second");
    }
    const std::string label = spell(range_.first + at * piles_per_cell_);
    const double middle = cell.y + cell.height / 2;
    if (names_each) {
      canvas.text(cell.x + cell.width / 2, middle, label,
                  {Anchor::middle, first > 0 ? colours::paper : colours::ink,
                   columns == 10 && widest < 50 ? 20.0 : 14.0});
    } else if (at % columns == 0) {
      canvas.text(left - 10, middle, label, {Anchor::end, colours::ink, 14});
    }
  }
  std::array<Count, 2> all{};
  for (const auto& [first, second] : wins_) all = {all[0] + first, all[1] + second};
  const std::string words = fmt::format("{} wins {} of these piles, and {} wins {}.",
                                        rules.names[0], all[0], rules.names[1], all[1]);
  const double bottom = top + static_cast<double>(rows) * height;
  if (piles_per_cell_ == 1) return canvas.finish(bottom + Canvas::margin, words);
  canvas.text(left, bottom + 18,
              fmt::format("A cell has {} piles, and is split by who wins them.",
                          grouped(std::to_string(piles_per_cell_))),
              {.colour = colours::grey});
  return canvas.finish(bottom + 46, words);
}

}  // namespace stones::app
