#include "picture/play_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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

}  // namespace

void PlayPicture::append(std::vector<Piece>& pieces, Piece piece, Amount least) {
  if (!pieces.empty()) {
    Piece& last = pieces.back();
    if (last.player == piece.player && (last.size < 0) == (piece.size < 0) &&
        detail::size_of(last.size) < least && detail::size_of(piece.size) < least) {
      last = {last.player, last.size + piece.size, ""};
      return;
    }
  }
  pieces.push_back(std::move(piece));
}

bool PlayPicture::add(const std::string& name, const Play& play, Pile left) {
  has_more_ = bars_.size() == most_bars;
  if (has_more_) return false;
  const Amounts& amounts = rules_.amounts;
  Bar& bar = bars_.emplace_back(
      Bar{.heading = name.empty() ? "" : name + ": ", .sum = "", .pieces = {}, .left = left});
  bar.heading +=
      left > 0 ? fmt::format("stuck after {}, with {} left", counted(play.moves(), "move"),
                             grouped(amounts.spell(left)))
               : fmt::format("{} in {} move{}", grouped(amounts.spell(play.total())),
                             grouped(std::to_string(play.moves())), play.moves() == 1 ? "" : "s");
  if (play.winner()) {
    bar.heading = fmt::format("{}: {} wins after {}", grouped(amounts.spell(play.total())),
                              rules_.names[*play.winner()], counted(play.moves(), "move"));
  }
  if (play.cost()) bar.heading += ", costing " + grouped(rules_.answers.spell(*play.cost()));
  play.for_each_run([&](const Play::Run& run) {
    bar.total += run.take * run.times;
    bar.peak += std::max<Amount>(run.take, 0) * run.times;
  });
  if (play.winner()) bar.left = static_cast<Pile>(play.total() - bar.total);
  for_each_line(play, is_tally_ || play.moves() > most_drawn_moves, [&](const Play::Run& run) {
    std::string label = grouped(amounts.spell(detail::size_of(run.take)));
    if (label.size() > longest_plain_take && run.take > 0) {
      const std::string member = rules_.set_of(run.player).describe(static_cast<Pile>(run.take));
      if (!member.empty()) label = member;
    }
    if (run.times > 1) label += " × " + grouped(std::to_string(run.times));
    if (!run.label.empty()) label += fmt::format(" ({})", run.label);
    const std::string term = (run.take < 0 ? " − " : bar.sum.empty() ? "" : " + ") + label;
    if (!bar.sum.ends_with(" …")) {
      bar.sum +=
          bar.sum.empty() || Canvas::width_of(bar.sum + term) < Canvas::width - 100 ? term : " …";
    }
    append(bar.pieces, {run.player, run.take * run.times, (run.take < 0 ? "−" : "") + label},
           (2 * bar.peak - bar.total) / 300);
  });
  return true;
}

double PlayPicture::draw_bar(Canvas& canvas, const Bar& bar, const Axis& axis, double top) const {
  const double thickness = bars_.size() <= 4 ? 52 : 30;
  std::vector<Piece> pieces;
  const Amount least = (2 * bar.peak - bar.total) * std::ssize(bars_) / most_drawn_pieces;
  for (const Piece& piece : bar.pieces) {
    append(pieces, piece, pieces.size() + 1 < bar.pieces.size() ? least : 0);
  }
  canvas.text(axis.from, top + 12, Canvas::cut_to(axis.to - axis.from, bar.heading, 18),
              {.size = 18});
  double y = top + 28;
  Amount reached = 0;
  for (const auto& [player, size, label] : pieces) {
    // What is given back goes the other way, in a lane of its own.
    if (size < 0 && reached == bar.peak && bar.peak > 0) y += thickness + 3;
    const auto [from, to] = std::minmax({axis.place_of(reached), axis.place_of(reached + size)});
    reached += size;
    const double gap = to - from > 5 ? 1.5 : 0;
    const std::size_t shade = size < 0 ? 1 : player;
    canvas.box({from, y, std::max(to - from - gap, 0.5), thickness}, colour_of(shade), "take");
    if (label.empty() || Canvas::width_of(label) + 6 > to - from) continue;
    canvas.text((from + to) / 2, y + thickness / 2, label,
                {Anchor::middle, shade == 0 ? colours::paper : "#000000"});
  }
  if (bar.left > 0) {
    const double from = axis.place_of(reached);
    canvas.box({from, y, std::max(axis.place_of(reached + bar.left) - from, 1.0), thickness},
               colours::faint, "left");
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
    axis.low = std::min(axis.low, bar.total);
    axis.high = std::max(axis.high, bar.peak + bar.left);
    gives_back |= bar.total < bar.peak;
  }
  std::vector<Canvas::Key> keys;
  for (std::size_t player = 0; rules_.shows_names && player < rules_.names.size(); ++player) {
    keys.push_back({colour_of(player), rules_.names[player]});
  }
  if (gives_back) keys = {{colour_of(0), "taken"}, {colour_of(1), "given back"}};
  double y = canvas.add_legend(keys) + 6;
  for (const Bar& bar : bars_) y += draw_bar(canvas, bar, axis, y);
  if (has_more_) {
    canvas.text(axis.from, y + 10,
                fmt::format("These are the first {} plays; there are more.", most_bars));
    y += 32;
  }
  axis.draw_level(canvas, y, rules_.amounts.places > 0 ? "amount" : "stones");
  return canvas.finish(y + 72);
}

}  // namespace stones::app
