#include "picture/census_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "format/format.hpp"
#include "picture/axis.hpp"

namespace stones::app {
namespace {

constexpr std::size_t most_census_bars = 20;

std::string spell_between(Count least, Count most, const Amounts& unit = {}) {
  return grouped(unit.spell(least)) + (least == most ? "" : " to " + grouped(unit.spell(most)));
}

}  // namespace

void CensusPicture::Bar::join(const Bar& later) {
  last_moves = later.last_moves;
  least_piles = std::min(least_piles, later.least_piles);
  most_piles = std::max(most_piles, later.most_piles);
  first_pile = std::min(first_pile, later.first_pile);
}

void CensusPicture::add(const CensusRow& row) {
  const Bar bar{row.moves, row.moves, row.piles, row.piles, row.first};
  if (!row.moves) {
    impossible_ = bar;
    return;
  }
  if (rows_ == most_census_bars * rows_per_bar_) {
    for (std::size_t at = 0; at < most_census_bars / 2; ++at) {
      (bars_[at] = bars_[2 * at]).join(bars_[2 * at + 1]);
    }
    bars_.resize(most_census_bars / 2);
    rows_per_bar_ *= 2;
  }
  rows_++ % rows_per_bar_ == 0 ? bars_.push_back(bar) : bars_.back().join(bar);
}

std::string CensusPicture::draw(const Captions& captions, const Rules& rules,
                                PileRange range) const {
  const Amounts& amounts = rules.amounts;
  Canvas canvas(fmt::format("Piles {} to {}, by {}", grouped(amounts.spell(range.first)),
                            grouped(amounts.spell(range.last)), captions.answer),
                captions.rules);
  std::vector<Canvas::Key> keys;
  if (rows_per_bar_ > 1) {
    keys = {{colours::blue, "the least in a group"}, {colours::sky, "the most"}};
  }
  const double top = canvas.add_legend(keys) + 16;
  std::vector<Bar> bars = bars_;
  if (impossible_) bars.push_back(*impossible_);

  // The moves, the piles and the first pile, below their headings.
  std::vector<std::array<std::string, 3>> lines{
      {std::string(rules.answer_name()), "piles", "first pile"}};
  Count most = 1;
  for (const Bar& bar : bars) {
    lines.push_back(
        {!bar.first_moves ? "impossible"
         : rules.answers_are_names()
             ? Canvas::cut_to(200, spell_answer(bar.first_moves, Format::text, rules))
             : spell_between(*bar.first_moves, bar.last_moves.value_or(0), rules.answers),
         spell_between(bar.least_piles, bar.most_piles), grouped(amounts.spell(bar.first_pile))});
    most = std::max(most, bar.most_piles);
  }
  std::array<double, 3> widths{};
  for (const auto& line : lines) {
    for (std::size_t at = 0; at < 3; ++at) {
      widths[at] = std::max(widths[at], Canvas::width_of(line[at], 1));
    }
  }
  // Very long numbers get smaller type, so that the bars keep some room.
  const double size = std::min(16.0, 620 / (widths[0] + widths[1] + widths[2]));
  const double left = Canvas::margin + widths[0] * size + 12;
  const Axis piles{0, most, left,
                   Canvas::width - Canvas::margin - (widths[1] + widths[2]) * size - 36,
                   [](Amount count) { return grouped(Amounts{}.spell(count)); }};
  const double pitch = std::clamp(340 / static_cast<double>(bars.size()), 20.0, 44.0);
  const auto write_ends = [&](std::size_t line, double y, std::string_view colour) {
    canvas.text(left - 12, y, lines[line][0], {Anchor::end, colour, size});
    canvas.text(Canvas::width - Canvas::margin, y, lines[line][2], {Anchor::end, colour, size});
  };
  write_ends(0, top, colours::grey);
  double y = top + 14;
  for (std::size_t at = 0; at < bars.size(); ++at, y += pitch) {
    const Bar& bar = bars[at];
    const auto length_of = [&](Count count) { return std::max(piles.place_of(count) - left, 1.5); };
    if (bar.least_piles < bar.most_piles) {
      canvas.box({left, y + 3, length_of(bar.most_piles), pitch - 6}, colours::sky, "most");
    }
    canvas.box({left, y + 3, length_of(bar.least_piles), pitch - 6},
               !bar.first_moves                                    ? colours::red
               : rules.answers_are_names() && bar.first_moves == 1 ? colours::orange
                                                                   : colours::blue,
               "piles");
    canvas.text(left + length_of(bar.most_piles) + 8, y + pitch / 2, lines[at + 1][1],
                {.size = size});
    write_ends(at + 1, y + pitch / 2, colours::ink);
  }
  piles.draw_level(canvas, y + 6,
                   rows_per_bar_ > 1 ? "number of piles for each answer" : "number of piles");
  std::string words;
  for (const auto& [answer, count, first] : std::span(lines).subspan(1)) {
    words +=
        fmt::format("{}{}: {} piles, from {}.", words.empty() ? "" : " ", answer, count, first);
  }
  return canvas.finish(y + 80, words);
}

}  // namespace stones::app
