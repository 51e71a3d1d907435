#include "settings/test_options.hpp"

#include <fmt/format.h>

#include "settings/rules.hpp"
#include "text.hpp"

namespace stones::app {

namespace {

using Word = TestLayout::Word;

constexpr Count contest_cases = 20;
constexpr Pile contest_pile = 10000;

void require_bounds_in_order(Pile min_pile, Pile max_pile) {
  if (min_pile <= max_pile) return;
  throw InputError(fmt::format("--min-n {} is above --max-n {}; lower the one or raise the other",
                               min_pile, max_pile));
}

}  // namespace

TestPlan read_test_plan(const Arguments& arguments) {
  const Pile min_pile = arguments.number("--min-n").value_or(1);
  const TestPlan plan{TestKind::mixed,
                      arguments.number("--max-cases", 1).value_or(contest_cases),
                      arguments.number("--max-n", min_pile == 0 ? 0 : 1).value_or(contest_pile),
                      arguments.number("--seed").value_or(1),
                      min_pile,
                      arguments.has("--single")};
  require_bounds_in_order(plan.min_pile, plan.max_pile);
  return plan;
}

TestLayout read_layout(const Arguments& arguments, bool has_contests_bounds) {
  if (const std::optional<std::string> text = arguments.text("--layout")) {
    TestLayout layout = reading_option("--layout", [&] { return TestLayout(*text); });
    if (!layout.carries_takes()) {
      throw InputError("--layout: it has no takes; for bare piles, leave it out or give --single");
    }
    if (layout.has(Word::supply) && arguments.has("--supply")) {
      throw InputError("the layout has the supplies, so leave out --supply");
    }
    if (arguments.text("--supply").value_or("any") != "any") {
      layout.supply = arguments.number("--supply", 1).value_or(1);
    }
    // Problems about who wins promise that, and their solutions rely on it.
    layout.has_rising_takes = read_duel(arguments) != Question::Duel::none;
    return layout;
  }
  TestLayout layout(arguments.has("--single"));
  TestLayout::Bounds& cases = layout.given(Word::cases);
  TestLayout::Bounds& piles = layout.given(Word::pile);
  if (has_contests_bounds) {
    cases = {1, contest_cases};
    piles = {1, contest_pile};
  }
  cases.most = arguments.number("--max-cases", cases.least).value_or(cases.most);
  piles = {arguments.number("--min-n").value_or(piles.least),
           arguments.number("--max-n").value_or(piles.most)};
  require_bounds_in_order(piles.least, piles.most);
  return layout;
}

std::optional<std::string> read_line_of_text(const Arguments& arguments, std::string_view name) {
  const std::optional<std::string> text = arguments.text(name);
  if (!text) return std::nullopt;
  if (detail::trim(*text).empty() || detail::escape(*text) != *text) {
    throw InputError(fmt::format("{}: {} must be UTF-8 text on one line, and not blank", name,
                                 detail::quote(*text)));
  }
  return std::string(detail::trim(*text));
}

Wording read_wording(const Arguments& arguments) {
  Wording wording{read_line_of_text(arguments, "--impossible").value_or("-1"),
                  read_line_of_text(arguments, "--possible")};
  if (wording.possible == wording.impossible) {
    throw InputError("--possible and --impossible must be different words");
  }
  return wording;
}

}  // namespace stones::app
