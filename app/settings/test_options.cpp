#include "settings/test_options.hpp"

#include <fmt/format.h>

#include "contest/test_reader.hpp"
#include "text.hpp"

namespace stones::app {

TestPlan read_test_plan(const Arguments& arguments) {
  const Pile min_pile = arguments.number("--min-n").value_or(1);
  const TestPlan plan{
      TestKind::mixed,
      arguments.number("--max-cases", 1).value_or(TestLimits::contest_cases),
      arguments.number("--max-n", min_pile == 0 ? 0 : 1).value_or(TestLimits::contest_pile),
      arguments.number("--seed").value_or(1),
      min_pile,
      arguments.has("--single")};
  require_bounds_in_order(plan.min_pile, plan.max_pile);
  return plan;
}

void require_bounds_in_order(Pile min_pile, Pile max_pile) {
  if (min_pile <= max_pile) return;
  throw InputError(fmt::format("--min-n {} is above --max-n {}; lower the one or raise the other",
                               min_pile, max_pile));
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
