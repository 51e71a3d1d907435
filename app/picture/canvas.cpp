#include "picture/canvas.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <array>

#include "format/text_table.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

std::string as_xml(std::string_view written) {
  const std::string text = detail::escape(written);
  std::string safe;
  for (auto at = text.begin(); at != text.end();) {
    const auto start = at;
    const char32_t code = utf8::unchecked::next(at);
    safe += code == '&'                        ? "&amp;"
            : code == '<'                      ? "&lt;"
            : code == '>'                      ? "&gt;"
            : code == 0xFFFE || code == 0xFFFF ? "\uFFFD"  // XML has no such characters.
                                               : std::string(start, at);
  }
  return safe;
}

}  // namespace

bool wants_picture(const Arguments& arguments) {
  if (arguments.has("--csv") || arguments.has("--json")) return false;
  return arguments.has("--svg") ||
         detail::ascii_lower(arguments.text("--output").value_or("")).ends_with(".svg");
}

Canvas::Canvas(std::string_view title, std::string_view subtitle) : title_(title) {
  constexpr double room = width - 2 * margin;
  const double size = width_of(title, 24) <= room ? 24 : 18;
  text(margin, 36, cut_to(room, title, size), {.size = size});
  text(margin, 66, cut_to(room, subtitle), {.colour = colours::grey});
}

double Canvas::add_legend(const std::vector<Key>& keys) {
  double x = margin;
  double y = 96;
  for (const Key& key : keys) {
    const std::string name = cut_to(width / 3, key.text);
    const double room = 20 + width_of(name) + 18;
    if (x + room > width) {
      x = margin;
      y += 24;
    }
    if (key.shape == Key::Shape::diamond) diamond(x + 7, y, key.colour, "key");
    if (key.shape == Key::Shape::dot) dot(x + 7, y, 6, key.colour, "key");
    if (key.shape == Key::Shape::square) box({x, y - 7, 14, 14}, key.colour, "key");
    text(x + 20, y, name);
    x += room;
  }
  return keys.empty() ? y - 8 : y + 18;
}

void Canvas::box(const Box& box, std::string_view colour, std::string_view kind) {
  body_ += fmt::format(
      R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)"
      "\n",
      kind, box.x, box.y, box.width, box.height, colour);
}

void Canvas::dot(double x, double y, double radius, std::string_view colour,
                 std::string_view kind) {
  body_ += fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}"/>)"
                       "\n",
                       kind, x, y, radius, colour);
}

void Canvas::diamond(double x, double y, std::string_view colour, std::string_view kind) {
  body_ +=
      fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}m0-8l8 8-8 8-8-8z" fill="{}" stroke="{}"/>)"
                  "\n",
                  kind, x, y, colour, colours::paper);
}

void Canvas::strokes(std::string_view path, double thickness, std::string_view colour,
                     std::string_view kind) {
  if (path.empty()) return;
  body_ += fmt::format(R"(<path class="{}" stroke="{}" stroke-width="{:.1f}" d="{}"/>)"
                       "\n",
                       kind, colour, thickness, path);
}

void Canvas::text(double x, double y, std::string_view text, const Pen& pen) {
  constexpr std::array anchors{"start", "middle", "end"};
  body_ += fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}" fill="{}">{}</text>)"
      "\n",
      x, y + 0.35 * pen.size, pen.size, anchors.at(static_cast<std::size_t>(pen.anchor)),
      pen.colour, as_xml(text));
}

void Canvas::upright_text(double x, double y, std::string_view text) {
  body_ += fmt::format(R"svg(<g transform="translate({:.1f} {:.1f}) rotate(-90)">)svg", x, y);
  this->text(0, 0, text, {Anchor::middle});
  body_ += "</g>\n";
}

std::string Canvas::finish(double height, std::string_view answer) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1:.0f}" viewBox="0 0 {0} {1:.0f}" )"
      R"(role="img" font-family="Helvetica, Arial, sans-serif">)"
      "\n<title>{2}</title>\n<desc>{5}</desc>\n"
      R"(<rect width="{0}" height="{1:.0f}" rx="12" fill="{3}"/>)"
      "\n{4}</svg>\n",
      width, height, as_xml(title_), colours::paper, body_, as_xml(answer));
}

double Canvas::width_of(std::string_view text, double size) {
  const std::string shown = detail::escape(text);
  auto ems = 0.64 * static_cast<double>(TextTable::width_of(shown));
  for (const char c : shown) {
    if (std::string_view(" ,.:;()iljtfr").find(c) != std::string_view::npos) ems -= 0.22;
    if ((c >= 'A' && c <= 'Z') || c == '+') ems += 0.15;
    if (std::string_view("mwMW@%").find(c) != std::string_view::npos) ems += 0.3;
  }
  return ems * size;
}

std::string Canvas::cut_to(double room, std::string_view text, double size) {
  std::string kept = detail::escape(text, 400);
  if (width_of(kept, size) <= room) return kept;
  while (!kept.empty() && width_of(kept + "…", size) > room) {
    auto last = kept.end();
    utf8::unchecked::prior(last);
    kept.erase(last, kept.end());
  }
  return kept + "…";
}

}  // namespace stones::app
