#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stones/game.hpp"

namespace stones::app {

/// One question of a test. It has parts only if the input carries the takes.
struct Case {
  Pile pile = 0;
  std::vector<Part> parts{};
};
using Cases = std::vector<Case>;

Cases cases_of(std::span<const Pile> piles);

/// What the numbers of a test are, and the lines that they stand on.
class TestLayout {
 public:
  enum class Word { cases, count, pile, take, cost, supply };

  struct Bounds {
    Count least = 0;
    Count most = ~Count{0};
  };

  /// One number of a case. For a part's number, `part` tells whose.
  struct Place {
    Word word;
    std::size_t part;
    bool ends_line;
  };

  /// A case may have so many takes.
  static constexpr Count most_takes = 1'000'000;

  /// A count and so many piles, or a `single` pile.
  explicit TestLayout(bool single = false) : TestLayout(single ? "pile" : "cases/pile") {}

  /// Reads a value of --layout. Throws InputError.
  explicit TestLayout(std::string_view text);
  explicit TestLayout(const char* text) : TestLayout(std::string_view(text)) {}

  [[nodiscard]] static std::string_view name_of(Word word);

  [[nodiscard]] bool has(Word word) const { return has_[static_cast<std::size_t>(word)]; }
  [[nodiscard]] bool carries_takes() const { return has(Word::take); }

  /// What a test must keep to.
  [[nodiscard]] Bounds& given(Word word) { return given_[static_cast<std::size_t>(word)]; }
  [[nodiscard]] Bounds given(Word word) const { return given_[static_cast<std::size_t>(word)]; }

  /// The same, with defaults for the ends that are not given.
  [[nodiscard]] Bounds drawn(Word word) const;

  /// Equal takes tell nothing new unless they have a cost or a supply.
  [[nodiscard]] bool draws_distinct_takes() const {
    return !has(Word::cost) && !has(Word::supply) && supply == Part{}.supply;
  }

  /// Visits the numbers of a case in order. The visitor may change the case, and its count too.
  void for_each_place(const Case& one, const Visitor<Place>& visit) const;

  [[nodiscard]] static Count number_at(const Case& one, Place place);
  void set_number(Case& one, Place place, Count number) const;

  /// The line above the cases, if there is one; a case; and a whole test.
  [[nodiscard]] std::string head(Count cases) const;
  [[nodiscard]] std::string text_of(const Case& one) const;
  [[nodiscard]] std::string text_of(const Cases& test) const;

  [[nodiscard]] Game game_of(const Case& one) const;

  [[nodiscard]] std::string in_words() const;

  /// Those that drawn() has to supply, such as "pile=1..10000"; "" if there are none.
  [[nodiscard]] std::string default_bounds() const;

  bool has_rising_takes = false;  ///< When they are drawn.
  Count supply = Part{}.supply;   ///< Of each take, where the input has none.

 private:
  struct Field {
    Word word;
    bool is_list;  ///< It stands for `count` numbers.
  };
  using Line = std::vector<Field>;

  void add_field(Line& line, std::string_view text);
  [[nodiscard]] Part blank_part() const;

  std::vector<Line> lines_;  // Of a case.
  std::array<bool, 6> has_{};
  std::array<Bounds, 6> given_{};
  std::string words_;  // Without the bounds.
};

}  // namespace stones::app
