#include "picture/range_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "arithmetic.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

constexpr Pile most_dots = 400;
constexpr Pile bins_of_long_range = 200;

/// A logarithm is kept as this many times its value.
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

RangePicture::RangePicture(PileRange range, Subject subject)
    : range_(range),
      subject_(subject),
      bins_(range.last - range.first < most_dots ? range.last - range.first + 1
            : subject == Subject::greedy         ? bins_of_long_range / 2
                                                 : bins_of_long_range),
      plain_(bins_.size()),
      logarithms_(bins_.size()) {
  const detail::Wide piles = detail::Wide{range.last - range.first} + 1;
  for (std::size_t bin = 0; bin < bins_.size(); ++bin) {
    bins_[bin].first = range.first + static_cast<Pile>(piles * bin / bins_.size());
    bins_[bin].last = range.first + static_cast<Pile>(piles * (bin + 1) / bins_.size() - 1);
  }
}

void RangePicture::add_record(Pile pile, Count value) {
  if (records_.size() >= most_kept_records && records_.back().bin == current_) records_.pop_back();
  records_.push_back({pile, value, current_});
}

void RangePicture::add_count(Pile pile, std::string_view digits) {
  if (digits == "0" && subject_ == Subject::counts) return add(pile, std::nullopt);
  add(pile, detail::plain_value(digits).value_or(detail::max_u64));
  const std::string_view leading = digits.substr(0, 9);
  const double logarithm =
      std::log10(std::max(static_cast<double>(detail::plain_value(leading).value_or(1)), 1.0));
  bins_[current_].logarithm = static_cast<Count>(std::lround(logarithm * per_decade)) +
                              (digits.size() - leading.size()) * per_decade;
  logarithms_.add(current_, bins_[current_].logarithm);
  if (std::pair(digits.size(), digits) >
      std::pair(largest_count_.size(), std::string_view(largest_count_))) {
    largest_count_ = digits;
  }
}

void RangePicture::add_greedy(Pile pile, const Answer& greedy, const Answer& fewest) {
  add(pile, fewest);
  Bin& bin = bins_[current_];
  bin.greedy_is_stuck |= fewest && !greedy;
  if (bin.greedy_is_stuck && !first_stuck_) first_stuck_ = pile;
  if (!fewest || !greedy || greedy == fewest) return;
  const Loss loss{pile, *fewest, *greedy};
  const Loss worst = bin.worst_loss.value_or(Loss{});
  if (loss.greedy - loss.fewest > worst.greedy - worst.fewest) bin.worst_loss = loss;
  if (!first_loss_) first_loss_ = loss;
  most_by_greedy_ = std::max(most_by_greedy_, *greedy);
}

/// A plain scale shows the shape of counts that grow slowly, such as Goldbach's comet.
bool RangePicture::has_log_scale() const {
  return subject_ == Subject::counts && plain_.most() > 1'000'000;
}

Axis RangePicture::value_axis(const Rules& rules) const {
  const Density& all = has_log_scale() ? logarithms_ : plain_;
  const Count most = std::max(all.most(), most_by_greedy_);
  // It starts from 0, unless the values would then be one line.
  const Count low = !all.is_empty() && most > 100 && all.least() > most / 4 * 3 ? all.least() : 0;
  if (!has_log_scale()) {
    const Amounts unit = subject_ == Subject::answers ? rules.answers : Amounts{};
    return {low, std::max<Count>(most, 1), 0, 0,
            [=](Amount units) { return grouped(unit.spell(units)); }};
  }
  return {Amount{low / per_decade} * per_decade,
          Amount{most / per_decade + 1} * per_decade,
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

void RangePicture::draw_values(Canvas& canvas, const Axis& piles, const Axis& values) const {
  if (!has_one_pile_per_bin() && subject_ != Subject::greedy) {
    return (has_log_scale() ? logarithms_ : plain_).draw(canvas, piles.from, piles.to, values);
  }
  for (const Bin& bin : bins_) {
    const double radius =
        has_one_pile_per_bin() ? std::max(column_of(bin, piles).width / 2, 2.0) : 3;
    const double x = (piles.place_of(bin.first) + piles.place_of(bin.last)) / 2;
    Answer value = has_log_scale() && bin.value ? bin.logarithm : bin.value;
    if (const std::optional<Loss>& loss = bin.worst_loss) {
      const double top = values.place_of(loss->greedy);
      value = loss->fewest;
      canvas.box({x - radius / 4, top, radius / 2, values.place_of(loss->fewest) - top},
                 colours::red, "loss");
      canvas.dot(x, top, radius, colours::red, "greedy");
    }
    if (value) canvas.dot(x, values.place_of(*value), radius, colours::blue, "answer");
  }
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
    if (!has_one_pile_per_bin() || !bin.value) continue;
    taken.push_back({piles.place_of(bin.first) - 3, values.place_of(*bin.value) - 3, 6, 6});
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

std::vector<Canvas::Key> RangePicture::legend() const {
  using Shape = Canvas::Key::Shape;
  std::vector<Canvas::Key> keys;
  if (subject_ == Subject::greedy) {
    keys = {{colours::blue, "fewest moves", Shape::dot}};
  } else if (!has_one_pile_per_bin()) {
    keys = {{Density::shades[4], "most piles"}, {Density::shades[0], "few piles"}};
  }
  if (first_loss_) {
    keys.push_back({colours::red,
                    has_one_pile_per_bin() ? "greedy, where it needs more"
                                           : "greedy, where it loses most nearby",
                    Shape::dot});
  }
  if (!records_.empty()) keys.push_back({colours::ink, "record, with its pile", Shape::diamond});
  return keys;
}

std::string RangePicture::in_words(const Rules& rules) const {
  if (plain_.is_empty()) return "No pile here has a play.";
  if (subject_ == Subject::greedy) {
    const std::string stuck =
        first_stuck_ ? fmt::format(" It first gets stuck on pile {}, which has a play.",
                                   rules.amounts.spell(*first_stuck_))
                     : "";
    if (!first_loss_) return "Wherever greedy empties the pile, it needs the fewest moves." + stuck;
    return fmt::format("Greedy first needs more at pile {}: {} moves, against {}.{}",
                       rules.amounts.spell(first_loss_->pile), first_loss_->greedy,
                       first_loss_->fewest, stuck);
  }
  if (records_.empty()) {
    return fmt::format("The largest {} {}.", subject_ == Subject::residues ? "residue" : "count",
                       largest_count_.size() > 40
                           ? fmt::format("has {} digits", largest_count_.size())
                           : "is " + largest_count_);
  }
  return fmt::format("The least answer is {}. The greatest is {}, first at pile {}.",
                     rules.answers.spell(plain_.least()), rules.answers.spell(plain_.most()),
                     rules.amounts.spell(records_.back().pile));
}

std::string RangePicture::draw(const Captions& captions, const Rules& rules) const {
  constexpr double height = 540;
  const auto spell = [&](Amount units) { return grouped(rules.amounts.spell(units)); };
  const bool is_greedy = subject_ == Subject::greedy;
  std::string title = fmt::format("{} for the piles {} to {}",
                                  is_greedy ? "greedy against the fewest moves," : captions.answer,
                                  spell(range_.first), spell(range_.last));
  title[0] = static_cast<char>(title[0] - 'a' + 'A');
  Canvas canvas(title, captions.rules);

  // A strip below the plot marks the piles of each of these kinds.
  std::vector<std::pair<bool Bin::*, Canvas::Key>> strips{
      {&Bin::has_none, {colours::pink, subject_ == Subject::counts ? "count 0" : "impossible"}},
      {&Bin::greedy_is_stuck, {colours::orange, "greedy gets stuck"}}};
  std::erase_if(strips, [&](const auto& strip) {
    return std::none_of(bins_.begin(), bins_.end(),
                        [&](const Bin& bin) { return bin.*strip.first; });
  });
  std::vector<Canvas::Key> keys = legend();
  for (const auto& strip : strips) keys.push_back(strip.second);

  Axis values = value_axis(rules);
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
                      has_log_scale() ? "plays, on a log scale"
                      : is_greedy     ? "moves"
                                      : captions.answer);
  draw_values(canvas, piles, values);
  draw_records(canvas, piles, values);
  double y = values.from + 12;
  for (const auto& [is_marked, key] : strips) {
    for (const Bin& bin : bins_) {
      const Box column = column_of(bin, piles);
      if (bin.*is_marked) {
        canvas.box({column.x, y, column.width, 10}, key.colour,
                   is_marked == &Bin::has_none ? "none" : "stuck");
      }
    }
    y += 14;
  }
  piles.draw_level(canvas, y + 2, "pile");
  return canvas.finish(height, in_words(rules));
}

}  // namespace stones::app
