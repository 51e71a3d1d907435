#include "picture/range_picture.hpp"

#include <fmt/format.h>

#include <cmath>

#include "arithmetic.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

constexpr Pile most_bins = 400;

/// A count is kept as this many times its logarithm.
constexpr Count per_decade = 1000;

/// Left of the first pile, for the labels of early records.
constexpr double gutter = 52;

/// Beyond so many records, only the last of each bin is kept.
constexpr std::size_t most_kept_records = 100;

std::string power_of_ten(Amount exponent) {
  constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  if (exponent < 4) return "1" + std::string(static_cast<std::size_t>(exponent), '0');
  std::string text = "10";
  for (const char digit : detail::digits_of(exponent)) {
    text += raised.at(static_cast<std::size_t>(digit - '0'));
  }
  return text;
}

}  // namespace

RangePicture::RangePicture(PileRange range) : range_(range) {
  const detail::Wide piles = detail::Wide{range.last - range.first} + 1;
  const auto bins = static_cast<Pile>(std::min<detail::Wide>(piles, most_bins));
  for (Pile bin = 0; bin < bins; ++bin) {
    bins_.push_back({range.first + static_cast<Pile>(piles * bin / bins),
                     range.first + static_cast<Pile>(piles * (bin + 1) / bins - 1)});
  }
}

void RangePicture::add_record(Pile pile, Count value) {
  if (records_.size() >= most_kept_records && records_.back().bin == current_) records_.pop_back();
  records_.push_back({pile, value, current_});
}

void RangePicture::add_count(Pile pile, std::string_view digits) {
  Bin& bin = bin_of(pile);
  if (digits == "0") {
    bin.has_none = true;
    return;
  }
  const std::string_view leading = digits.substr(0, 9);
  const double logarithm =
      std::log10(static_cast<double>(detail::plain_value(leading).value_or(1)));
  const Count value = static_cast<Count>(std::lround(logarithm * per_decade)) +
                      (digits.size() - leading.size()) * per_decade;
  bin.own.add(value);
  if (std::pair(digits.size(), digits) <=
      std::pair(largest_count_.size(), std::string_view(largest_count_))) {
    return;
  }
  largest_count_ = digits;
  add_record(pile, value);
}

Axis RangePicture::value_axis(const Rules& rules, bool is_of_counts) const {
  Extent all;
  for (const Bin& bin : bins_) {
    for (const Extent& extent : {bin.own, bin.fewest}) {
      if (extent.is_empty()) continue;
      all.add(extent.least);
      all.add(extent.most);
    }
  }
  // It starts from 0, unless the values would then be one line.
  const Count low =
      !all.is_empty() && all.most > 100 && all.least > all.most / 4 * 3 ? all.least : 0;
  if (!is_of_counts) {
    return {low, std::max<Count>(all.most, 1), 0, 0,
            [&](Amount units) { return grouped(rules.answers.spell(units)); }};
  }
  return {Amount{low / per_decade} * per_decade,
          Amount{all.most / per_decade + 1} * per_decade,
          0,
          0,
          [](Amount value) { return power_of_ten(value / per_decade); },
          per_decade};
}

Box RangePicture::column_of(const Bin& bin, const Axis& piles) const {
  const double width = (piles.to - piles.from) / static_cast<double>(bins_.size());
  const double middle = (piles.place_of(bin.first) + piles.place_of(bin.last)) / 2;
  const double drawn = has_one_pile_per_bin() ? std::clamp(width * 0.7, 2.0, 12.0) : width + 0.8;
  return {middle - drawn / 2, 0, drawn, 0};
}

void RangePicture::draw_bins(Canvas& canvas, const Axis& piles, const Axis& values) const {
  const auto draw = [&](Extent Bin::*series, std::string_view colour, std::string_view kind,
                        double scale) {
    for (const Bin& bin : bins_) {
      const Extent& extent = bin.*series;
      const Box column = column_of(bin, piles);
      if (extent.is_empty()) continue;
      const double top = values.place_of(extent.most);
      if (has_one_pile_per_bin()) {
        canvas.dot(column.x + column.width / 2, top, scale * std::max(column.width / 2, 2.0),
                   colour, kind);
      } else {
        canvas.box({column.x, top - 1.5, column.width, values.place_of(extent.least) - top + 3},
                   colour, kind);
      }
    }
  };
  const bool has_two = std::any_of(bins_.begin(), bins_.end(),
                                   [](const Bin& bin) { return !bin.fewest.is_empty(); });
  draw(&Bin::own, has_two ? colours::orange : colours::blue, "answer", has_two ? 1.2 : 1);
  draw(&Bin::fewest, colours::blue, "fewest", 0.7);
}

/// The later records matter more, so they have the first claim to the room.
void RangePicture::draw_records(Canvas& canvas, const Axis& piles, const Axis& values) const {
  constexpr double label_size = 14;
  std::vector<Box> taken;
  const auto claim = [&](const Box& box) {
    const bool is_free = std::none_of(taken.begin(), taken.end(),
                                      [&](const Box& other) { return box.overlaps(other); });
    if (is_free) taken.push_back(box);
    return is_free;
  };
  std::vector<Record> marked;
  // Where nearly every pile is a record, a few marks say so.
  const double room = records_.size() > 40 ? 44 : 7;
  for (auto record = records_.rbegin(); record != records_.rend(); ++record) {
    const double x = piles.place_of(record->pile);
    const double y = values.place_of(record->value);
    if (!claim({x - room, y - room, 2 * room, 2 * room})) continue;
    canvas.diamond(x, y, colours::ink, "record");
    marked.push_back(*record);
  }
  for (Box& box : taken) box = {box.x + room - 7, box.y + room - 7, 14, 14};
  for (const Bin& bin : bins_) {
    for (const Extent& extent : {bin.own, bin.fewest}) {
      if (!has_one_pile_per_bin() || extent.is_empty()) continue;
      taken.push_back({piles.place_of(bin.first) - 3, values.place_of(extent.most) - 3, 6, 6});
    }
  }
  for (const Record& record : marked) {
    const std::string label = piles.spell(record.pile);
    const double width = Canvas::width_of(label, label_size) + 4;
    const double x = piles.place_of(record.pile);
    const double y = values.place_of(record.value);
    // Earlier piles are lower than a record, so there is most often room to its left.
    const Box beside =
        has_one_pile_per_bin() ? Box{x - 6, y - 27, width, 18} : Box{x + 10, y - 9, width, 18};
    for (const Box box : {Box{x - width - 10, y - 9, width, 18}, beside}) {
      if (box.x < piles.from - gutter + 4 || box.x + width > Canvas::width - 8 || !claim(box)) {
        continue;
      }
      if (!has_one_pile_per_bin()) canvas.box(box, colours::paper, "label");
      canvas.text(box.x + width / 2, box.y + 9, label, {Anchor::middle, colours::ink, label_size});
      break;
    }
  }
}

std::string RangePicture::draw(const Captions& captions, const Rules& rules,
                               bool is_of_counts) const {
  constexpr double height = 540;
  const auto spell = [&](Amount units) { return grouped(rules.amounts.spell(units)); };
  const auto any_bin = [&](const auto& holds) {
    return std::any_of(bins_.begin(), bins_.end(), holds);
  };
  const bool has_two = any_bin([](const Bin& bin) { return !bin.fewest.is_empty(); });
  std::string title = fmt::format("{} for the piles {} to {}",
                                  has_two ? "greedy against the fewest moves," : captions.answer,
                                  spell(range_.first), spell(range_.last));
  title[0] = static_cast<char>(title[0] - 'a' + 'A');
  Canvas canvas(title, captions.rules);

  const std::string spread = has_one_pile_per_bin() ? "" : ", least to most";
  std::vector<Canvas::Key> keys{
      {has_two ? colours::orange : colours::blue, (has_two        ? "greedy"
                                                   : is_of_counts ? "count"
                                                                  : "answer") +
                                                      spread}};
  if (has_two) keys.push_back({colours::blue, "fewest"});
  if (!records_.empty()) {
    keys.push_back(
        {colours::ink, has_two ? "greedy's record, with its pile" : "record, with its pile", true});
  }

  // A strip below the plot marks the piles of each of these kinds.
  std::vector<std::pair<bool Bin::*, Canvas::Key>> strips{
      {&Bin::has_none,
       {colours::pink, is_of_counts ? "count 0"
                       : has_two    ? "greedy stuck"
                                    : "impossible"}},
      {&Bin::greedy_loses, {colours::red, "greedy loses"}}};
  std::erase_if(strips, [&](const auto& strip) {
    return !any_bin([&](const Bin& bin) { return bin.*strip.first; });
  });
  for (const auto& strip : strips) keys.push_back(strip.second);

  Axis values = value_axis(rules, is_of_counts);
  values.to = canvas.add_legend(keys) + 34;
  values.from = height - 88 - 14 * static_cast<double>(strips.size());
  const std::vector<Axis::Tick> ticks = values.ticks(false);
  double left = 0;
  for (const Axis::Tick& tick : ticks) left = std::max(left, 56 + Canvas::width_of(tick.label));
  const Axis piles{range_.first, range_.last, left + 16 + gutter,
                   Canvas::width - Canvas::margin - 12, spell};
  for (const auto& [y, label] : ticks) {
    canvas.box({left + 8, y - 0.5, piles.to + 12 - left - 8, 1}, colours::faint, "grid");
    canvas.text(left, y, label, {Anchor::end});
  }
  canvas.upright_text(Canvas::margin, (values.from + values.to) / 2,
                      is_of_counts ? "plays, on a log scale"
                      : has_two    ? "moves"
                                   : captions.answer);
  draw_bins(canvas, piles, values);
  draw_records(canvas, piles, values);
  double y = values.from + 12;
  for (const auto& [is_marked, key] : strips) {
    for (const Bin& bin : bins_) {
      const Box column = column_of(bin, piles);
      if (bin.*is_marked) {
        canvas.box({column.x, y, column.width, 10}, key.colour,
                   is_marked == &Bin::has_none ? "none" : "loses");
      }
    }
    y += 14;
  }
  piles.draw_level(canvas, y + 2, "pile");
  return canvas.finish(height);
}

}  // namespace stones::app
