// What the pictures show, and that their labels have room.
#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "picture/canvas.hpp"
#include "shell.hpp"

namespace stones::test {
namespace {

/// Each element is a line of its own.
class Picture {
 public:
  explicit Picture(const std::string& command, int status = 0) {
    const Outcome outcome = Shell().run("set -f; " + command);
    INFO(command, "\n", outcome.err);
    REQUIRE(outcome.status == status);
    CHECK(outcome.out.size() < 300'000);
    REQUIRE((outcome.out.starts_with("<svg ") && outcome.out.ends_with("</svg>\n")));
    CHECK_FALSE(
        (holds(outcome.out, "nan") || holds(outcome.out, "=\"-") || holds(outcome.out, "inf\"")));
    for (std::size_t start = 0; start < outcome.out.size();
         start = outcome.out.find('\n', start) + 1) {
      lines_.push_back(outcome.out.substr(start, outcome.out.find('\n', start) - start));
    }
    check_labels();
  }

  static std::string attribute(const std::string& line, const std::string& name) {
    const std::size_t start = line.find(" " + name + "=\"") + name.size() + 3;
    return line.substr(start, line.find('"', start) - start);
  }

  /// That attribute of each shape of a kind.
  [[nodiscard]] std::vector<std::string> of(const std::string& kind,
                                            const std::string& name = "class") const {
    std::vector<std::string> values;
    for (const std::string& line : lines_) {
      if (holds(line, "class=\"" + kind + "\"")) values.push_back(attribute(line, name));
    }
    return values;
  }

  [[nodiscard]] bool says(const std::string& text) const {
    return std::any_of(lines_.begin(), lines_.end(), [&](const std::string& line) {
      return line.ends_with(">" + text + "</text>");
    });
  }

  [[nodiscard]] bool describes(const std::string& text) const {
    return std::count(lines_.begin(), lines_.end(), "<desc>" + text + "</desc>") == 1;
  }

 private:
  void check_labels() const {
    std::vector<app::Box> boxes;
    for (const std::string& line : lines_) {
      if (!line.starts_with("<text ") || holds(line, "&")) continue;
      const std::size_t start = line.find('>') + 1;
      const double size = std::stod(attribute(line, "font-size"));
      const double width = app::Canvas::width_of(line.substr(start, line.rfind('<') - start), size);
      const std::string anchor = attribute(line, "text-anchor");
      const double before = anchor == "end" ? width : anchor == "middle" ? width / 2 : 0;
      const app::Box box{std::stod(attribute(line, "x")) - before,
                         std::stod(attribute(line, "y")) - size, width, size};
      INFO(line);
      CHECK((box.x >= 0 && box.x + width <= app::Canvas::width));
      CHECK(std::none_of(boxes.begin(), boxes.end(),
                         [&](const app::Box& other) { return box.overlaps(other); }));
      boxes.push_back(box);
    }
  }

  std::vector<std::string> lines_;
};

using Strings = std::vector<std::string>;

TEST_CASE("a play is a bar, cut into its takes in its players' colours") {
  const Picture play("stones path 37 --svg");
  CHECK(play.of("take", "fill") == Strings{"#0072B2", "#E69F00", "#0072B2"});
  const Strings widths = play.of("take", "width");
  CHECK((std::stod(widths[0]) + 1.5) / (std::stod(widths[1]) + 1.5) ==
        doctest::Approx(32.0 / 3).epsilon(0.01));
  CHECK((play.says("32 + 3 + 2") && play.says("Alice") && play.says("37 in 3 moves")));

  const Picture greedy("stones path 10 --greedy -o p.SVG; cat p.SVG");
  CHECK((greedy.says("8 + 1 + 1") && greedy.says("Best: 10 in 2 moves") &&
         greedy.of("take").size() == 5));
  CHECK(Picture("stones path 6 --moves 3,5 --greedy --svg", 1).of("left").size() == 1);
  CHECK(Picture("stones path 37 --all --svg").says("Play 3: 37 in 3 moves"));
  CHECK(Picture("stones path 87 --moves 1,10,100 --change --svg").says("100 − 1 − 1 − 1 − 10"));
  CHECK(Picture("stones path 1e6 --moves 1 --svg").says("1 × 1,000,000"));
  CHECK(Picture("stones path 900 --moves 1..60 --supply 1 --length 30 --all --svg")
            .says("These are the first 64 plays; there are more."));
  expect_error("stones path 5 --moves 2 -o p.svg; s=$?; ls; exit $s", 1, "no play");
  expect_error("stones path 5 --svg --count", 2, "count");
}

TEST_CASE("a lone player's amounts are told apart, however thin, and the target has a mark") {
  const Picture change("stones path 100012 --moves 1,10,100000 --svg");
  CHECK(change.of("take", "fill") == Strings{"#0072B2", "#56B4E9", "#0072B2", "#0072B2"});
  for (const std::string& width : change.of("take", "width")) CHECK(std::stod(width) >= 4);
  CHECK(change.describes("100,012 in 4 moves: 100,000 + 10 + 1 + 1."));
  const Picture packs("stones path 61 --moves 6@3,9:5@4 --at-least --svg");
  CHECK((!packs.of("target").empty() &&
         packs.says("Takes: 6 costing 3, 9 (up to 5 times) costing 4; the total may be larger")));
}

TEST_CASE("a range shows its answers, its records and where greedy loses") {
  const Picture small("stones table --max 30 --moves 1,3,4 --greedy --svg");
  CHECK((small.of("answer").size() == 30 && small.of("record").empty()));
  CHECK(small.describes("Greedy first needs more at pile 6: 3 moves, against 2."));
  CHECK(small.of("loss").size() == 7);  // 6, 10, ..., 30.
  const Strings heights = Picture("stones table --max 4 --svg").of("answer", "cy");
  CHECK(
      (heights[0] == heights[3] && std::stod(heights[2]) < std::stod(heights[0])));  // 1, 1, 2, 1.
  CHECK(Picture("stones table --max 50 --moves 6,9,20 --svg").of("none").size() == 22);

  const Picture contest("stones table --max 1e6 --svg");
  CHECK((contest.of("density").size() == 5 && contest.of("record").size() == 10 &&
         contest.says("241,989")));
  CHECK(Picture("stones table --max 1e4 --only 8 --svg").says("3850"));
  CHECK(Picture("stones table --max 300 --moves k --ways --svg").says("10¹⁰"));
  const Picture residues("stones table --max 300 --moves k --ways --mod 1e9+7 --svg");
  CHECK(residues.says("800,000,000"));
  CHECK((residues.of("record").empty() && residues.says("Takes: any number")));
}

TEST_CASE("a census has a bar and a first pile for each answer, or for each group of many") {
  const Picture contest("stones stats --max 1e4 --svg");
  CHECK((contest.of("piles").size() == 8 && contest.says("3533") && contest.says("3850")));
  const Picture many("stones stats --max 1e5 --moves 6,9,20 --svg");
  CHECK((many.says("1 to 256") && many.says("impossible") && many.says("22")));
}

TEST_CASE("who wins is a calendar of piles in the winners' colours") {
  const Picture small("stones table --max 12 --moves squares --last-wins --svg");
  CHECK((small.of("second").size() == 5 && small.of("first").size() == 7 && small.says("12")));
  CHECK(Picture("stones table --max 4000 --moves 1..3 --last-wins --svg").of("second").size() ==
        400);
  CHECK(Picture("stones path 7 --moves 3,5 --last-wins --svg").says("7: Alice wins after 1 move"));
  CHECK(Picture("stones stats --max 99 --last-loses --svg").says("Bob"));
}

TEST_CASE("labels have room at every size, and stay text") {
  for (const std::string work :
       {"path 0", "path 2^64-1", "path 1 5 1e9", "path 5e9 --moves 1..1e5 --supply 1",
        "path 900 --bases 2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17 --greedy",
        "path -45.50 --moves 1.25@2,-7.75@0.5", "table --max 1", "table --min 2^64-9 --max 2^64-1",
        "table --min 1e18 --max 1e18+9999 --moves 1,7", "table --max 9 --moves 100",
        "table --max 3000 --moves 3,7 --ways --at-most", "table --max 5e4 --length most",
        "stats --min 2^64-999 --max 2^64-1 --moves 1,2", "stats --max 1"}) {
    INFO(work);
    const Picture picture("stones " + work + " --svg");
  }
  CHECK(Picture("stones path 5 --names 'A<b>&,Bob' --svg").says("A&lt;b&gt;&amp;"));
}

TEST_CASE("a picture names what was asked") {
  CHECK(Picture("stones path 11 12 --moves 3,7 --at-least --svg").says("For 11: 12 in 4 moves"));
  CHECK(Picture("stones table --max 60 --moves 3,7 --only 2 --svg").says("Only 2; Takes: 3, 7"));
}

}  // namespace
}  // namespace stones::test
