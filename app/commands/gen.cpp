#include "commands/commands.hpp"
#include "contest/generator.hpp"
#include "context.hpp"
#include "input/pile_reader.hpp"

namespace stones::app {
namespace {

int run_gen(Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string kind = arguments.text("--kind").value_or("mixed");
  const TestPlan plan{reading_option("--kind", [&] { return parse_test_kind(kind); }),
                      arguments.number("--max-cases", 1).value_or(TestLimits::contest_cases),
                      arguments.number("--max-n", 1).value_or(TestLimits::contest_pile),
                      arguments.number("--seed").value_or(1)};
  generate_test(plan, context.rules.game, context.solver,
                [&](std::uint64_t number) { context.output.print("{}\n", number); });
  return 0;
}

}  // namespace

Command gen_command() {
  return {.name = "gen",
          .usage = "[--kind KIND] [--seed S]",
          .summary = "Make a contest test that catches wrong solutions",
          .details =
              "edge has the bounds, single moves, their neighbours and impossible piles. hard has\n"
              "the piles that need the most moves, and those where greedy is wrong. mixed has\n"
              "both, and random piles. all has every pile from 1 to --max-n.",
          .options = {{"--kind", "KIND", "random, edge, hard, mixed (the default) or all"},
                      {"--max-cases", "T", "How many piles to write (default 20)"},
                      {"--max-n", "N", "The largest pile allowed (default 10000)"},
                      {"--seed", "S", "The same seed gives the same test (default 1)"}},
          .examples = {{"gen --seed 7 -o test.in", "make a test"},
                       {"gen --kind hard --max-n 1e9", "twenty hard piles"}},
          .run = run_gen};
}

}  // namespace stones::app
