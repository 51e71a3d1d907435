#include "picture/play_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "arithmetic.hpp"
#include "format/format.hpp"

namespace stones::app {
namespace {

/// A longer play is drawn as a tally.
constexpr Count most_drawn_moves = 40;

/// A longer take is named, as 2^40, if it is a member of a family.
constexpr std::size_t longest_plain_take = 11;

/// So many pieces in all keep the file small.
constexpr Amount most_drawn_pieces = 900;

/// After these come the same again, paler.
std::string_view colour_of(std::size_t player) {
  constexpr std::array<std::string_view, Game::max_players> all{
      colours::blue,   colours::orange, colours::green, colours::pink, colours::sky, colours::red,
      colours::yellow, "#999999",       "#99C7E0",      "#F5D999",     "#99D8C7",    "#EBC9DC",
      "#CCE8F8",       "#EEBF99",       "#F9F4B3",      "#D6D6D6"};
  return all.at(player);
}

std::string heading_of(const Play& play, Pile left, const Rules& rules) {
  const std::string total = grouped(rules.amounts.spell(play.total()));
  const std::string moves =
      grouped(std::to_string(play.moves())) + (play.moves() == 1 ? " move" : " moves");
  if (play.winner()) {
    return fmt::format("{}: {} wins after {}", total, rules.names[*play.winner()], moves);
  }
  if (left > 0) {
    return fmt::format("stuck after {}, with {} left", moves, grouped(rules.amounts.spell(left)));
  }
  return fmt::format("{} in {}{}", total, moves,
                     play.cost() ? ", costing " + grouped(rules.answers.spell(*play.cost())) : "");
}

std::string label_of(const Play::Run& run, const Rules& rules) {
  std::string label = grouped(rules.amounts.spell(detail::size_of(run.take)));
  if (label.size() > longest_plain_take && run.take > 0) {
    const std::string member = rules.set_of(run.player).describe(static_cast<Pile>(run.take));
    if (!member.empty()) label = member;
  }
  if (run.times > 1) label += " × " + grouped(std::to_string(run.times));
  return run.label.empty() ? label : fmt::format("{} ({})", label, run.label);
}

}  // namespace

void PlayPicture::append(std::vector<Piece>& pieces, Piece piece, Amount least) {
  if (!pieces.empty()) {
    Piece& last = pieces.back();
    if (last.player == piece.player && (last.size < 0) == (piece.size < 0) &&
        detail::size_of(last.size) < least && detail::size_of(piece.size) < least) {
      last = {last.player, last.size + piece.size, "", last.is_paler};
      return;
    }
  }
  pieces.push_back(std::move(piece));
}

bool PlayPicture::add(const std::string& name, const Play& play, Pile left) {
  has_more_ = bars_.size() == most_bars;
  if (has_more_) return false;
  Bar& bar = bars_.emplace_back(
      Bar{.heading = (name.empty() ? "" : name + ": ") + heading_of(play, left, rules_),
          .sum = "",
          .pieces = {},
          .left = left});
  play.for_each_run([&](const Play::Run& run) {
    bar.total += run.take * run.times;
    bar.peak += std::max<Amount>(run.take, 0) * run.times;
  });
  if (play.winner()) bar.left = static_cast<Pile>(play.total() - bar.total);
  Amount last_take = 0;
  for_each_line(play, is_tally_ || play.moves() > most_drawn_moves, [&](const Play::Run& run) {
    const std::string label = label_of(run, rules_);
    const std::string term = (run.take < 0 ? " − " : bar.sum.empty() ? "" : " + ") + label;
    if (!bar.sum.ends_with(" …")) {
      bar.sum +=
          bar.sum.empty() || Canvas::width_of(bar.sum + term) < Canvas::width - 100 ? term : " …";
    }
    const bool continues = !bar.pieces.empty() && (last_take < 0) == (run.take < 0);
    const bool is_paler =
        play.players() == 1 && continues && bar.pieces.back().is_paler == (last_take == run.take);
    last_take = run.take;
    append(bar.pieces,
           {run.player, run.take * run.times, (run.take < 0 ? "−" : "") + label, is_paler},
           bar.pieces.size() < most_drawn_moves ? 0 : (2 * bar.peak - bar.total) / 300);
  });
  return true;
}

std::vector<double> PlayPicture::widths_of(const std::vector<Piece>& pieces, const Axis& axis) {
  const double least = std::min(6.0, 300 / static_cast<double>(pieces.size()));
  std::vector<double> widths;
  std::array<double, 2> lacking{};
  std::array<double, 2> spare{};
  for (const Piece& piece : pieces) {
    const double width =
        widths.emplace_back(axis.place_of(detail::size_of(piece.size)) - axis.place_of(0));
    (width < least ? lacking : spare)[piece.size < 0 ? 1 : 0] += std::abs(width - least);
  }
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const std::size_t lane = pieces[at].size < 0 ? 1 : 0;
    widths[at] = least + (widths[at] <= least ? 0
                                              : (widths[at] - least) *
                                                    std::max(1 - lacking[lane] / spare[lane], 0.0));
  }
  return widths;
}

double PlayPicture::draw_bar(Canvas& canvas, const Bar& bar, const Axis& axis, double top) const {
  const double thickness = bars_.size() <= 4 ? 52 : 30;
  std::vector<Piece> pieces;
  const bool has_room = Amount{bar.pieces.size()} * std::ssize(bars_) <= most_drawn_pieces;
  const Amount least =
      has_room ? 0 : (2 * bar.peak - bar.total) * std::ssize(bars_) / most_drawn_pieces;
  for (const Piece& piece : bar.pieces) {
    append(pieces, piece, pieces.size() + 1 < bar.pieces.size() ? least : 0);
  }
  canvas.text(axis.from, top + 12, Canvas::cut_to(axis.to - axis.from, bar.heading, 18),
              {.size = 18});
  double y = top + 28;
  const std::vector<double> widths = widths_of(pieces, axis);
  double reached = axis.place_of(0);
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const auto& [player, size, label, is_paler] = pieces[at];
    // What is given back goes the other way, in a lane of its own.
    if (size < 0 && at > 0 && pieces[at - 1].size >= 0) y += thickness + 3;
    const double from = std::max(size < 0 ? reached - widths[at] : reached, 0.0);
    reached += size < 0 ? -widths[at] : widths[at];
    const std::string_view colour = size < 0   ? (is_paler ? colours::yellow : colours::orange)
                                    : is_paler ? colours::sky
                                               : colour_of(player);
    canvas.box({from, y, widths[at] - (widths[at] > 4 ? 1.5 : 0), thickness}, colour, "take");
    if (label.empty() || Canvas::width_of(label) + 6 > widths[at]) continue;
    canvas.text(from + widths[at] / 2, y + thickness / 2, label,
                {Anchor::middle, colour == colours::blue ? colours::paper : "#000000"});
  }
  if (bar.left > 0) {
    canvas.box(
        {reached, y, std::max(axis.place_of(bar.total + bar.left) - reached, 3.0), thickness},
        colours::faint, "left");
  }
  if (bar.target) {
    const double x = axis.place_of(*bar.target);
    canvas.box({x - 1, top + 24, 2, y + thickness + 4 - (top + 24)}, colours::ink, "target");
    canvas.diamond(x, top + 28, colours::ink, "target");
  }
  canvas.text(axis.from, y + thickness + 16, Canvas::cut_to(axis.to - axis.from, bar.sum),
              {.colour = colours::grey});
  return y + thickness + 36 - top;
}

std::string PlayPicture::draw(std::string_view title, const Captions& captions) const {
  Canvas canvas(title, captions.rules);
  Axis axis{0, 1, Canvas::margin, Canvas::width - Canvas::margin,
            [&](Amount units) { return grouped(rules_.amounts.spell(units)); }};
  bool gives_back = false;
  for (const Bar& bar : bars_) {
    axis.low = std::min({axis.low, bar.total, bar.target.value_or(0)});
    axis.high = std::max({axis.high, bar.peak + bar.left, bar.target.value_or(0)});
    gives_back |= bar.total < bar.peak;
  }
  std::vector<Canvas::Key> keys;
  for (std::size_t player = 0; rules_.shows_names && player < rules_.names.size(); ++player) {
    keys.push_back({colour_of(player), rules_.names[player]});
  }
  if (gives_back) keys = {{colour_of(0), "taken"}, {colour_of(1), "given back"}};
  if (!bars_.empty() && bars_[0].target) {
    keys.push_back({colours::ink, "what was asked for", Canvas::Key::Shape::diamond});
  }
  double y = canvas.add_legend(keys) + 6;
  for (const Bar& bar : bars_) y += draw_bar(canvas, bar, axis, y);
  if (has_more_) {
    canvas.text(axis.from, y + 10,
                fmt::format("These are the first {} plays; there are more.", most_bars));
    y += 32;
  }
  axis.draw_level(canvas, y, rules_.amounts.places > 0 ? "amount" : "stones");
  std::string words;
  for (const Bar& bar : bars_) {
    words += fmt::format("{}{}{}{}.", words.empty() ? "" : " ", bar.heading,
                         bar.sum.empty() ? "" : ": ", bar.sum);
  }
  return canvas.finish(y + 72, words);
}

}  // namespace stones::app
