#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "settings/arguments.hpp"

namespace stones::app {

/// Whether --svg, or else the ending of --output, asks for a picture.
bool wants_picture(const Arguments& arguments);

/// Okabe and Ito's colours, which people with any common colour blindness can tell apart.
namespace colours {
inline constexpr std::string_view blue = "#0072B2";
inline constexpr std::string_view orange = "#E69F00";
inline constexpr std::string_view green = "#009E73";
inline constexpr std::string_view pink = "#CC79A7";
inline constexpr std::string_view sky = "#56B4E9";
inline constexpr std::string_view red = "#D55E00";
inline constexpr std::string_view yellow = "#F0E442";
inline constexpr std::string_view ink = "#222222";
inline constexpr std::string_view grey = "#666666";
inline constexpr std::string_view faint = "#E3E3E3";
inline constexpr std::string_view paper = "#FFFFFF";
}  // namespace colours

struct Box {
  double x;
  double y;
  double width;
  double height;

  [[nodiscard]] bool overlaps(const Box& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height &&
           other.y < y + height;
  }
};

enum class Anchor { start, middle, end };

struct Pen {
  Anchor anchor = Anchor::start;
  std::string_view colour = colours::ink;
  double size = 16;
};

/// One SVG picture, as wide as a slide. It has its own paper, so it reads the same on any page.
class Canvas {
 public:
  static constexpr double width = 960;
  static constexpr double margin = 28;

  /// One entry of a legend.
  struct Key {
    std::string_view colour;
    std::string text;
    enum class Shape { square, dot, diamond } shape = Shape::square;
  };

  Canvas(std::string_view title, std::string_view subtitle);

  /// Adds a legend below the titles. Returns where the free space starts.
  double add_legend(const std::vector<Key>& keys);

  /// `kind` names what a shape stands for, as its class.
  void box(const Box& box, std::string_view colour, std::string_view kind);
  void dot(double x, double y, double radius, std::string_view colour, std::string_view kind);
  void diamond(double x, double y, std::string_view colour, std::string_view kind);

  /// Upright strokes of one width, each written as `Mx yvLENGTH`.
  void strokes(std::string_view path, double thickness, std::string_view colour,
               std::string_view kind);

  /// `y` is the middle of the line. The text may be anything that a user wrote.
  void text(double x, double y, std::string_view text, const Pen& pen = {});
  void upright_text(double x, double y, std::string_view text);

  /// The `answer` is for those who cannot see the picture.
  [[nodiscard]] std::string finish(double height, std::string_view answer) const;

  /// Enough for it in the usual fonts.
  static double width_of(std::string_view text, double size = Pen{}.size);

  /// With an ellipsis in place of what does not fit.
  static std::string cut_to(double room, std::string_view text, double size = Pen{}.size);

 private:
  std::string title_;
  std::string body_;
};

}  // namespace stones::app
