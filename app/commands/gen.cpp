#include <limits>

#include "commands/commands.hpp"
#include "contest/random.hpp"
#include "context.hpp"
#include "settings/test_options.hpp"

namespace stones::app {
namespace {

int run_gen(Context& context) {
  const Arguments& arguments = context.arguments;
  const TestKind kind = reading_option(
      "--kind", [&] { return parse_test_kind(arguments.text("--kind").value_or("mixed")); });
  TestPlan plan = read_test_plan(arguments);
  plan.kind = kind;
  for (const std::string& word : arguments.operands) plan.seed = mix_into_seed(plan.seed, word);
  generate_test(plan, context.rules.game, context.solver,
                [&](std::uint64_t number) { context.output.print("{}\n", number); });
  return 0;
}

}  // namespace

Command gen_command() {
  return {
      .name = "gen",
      .usage = "[--kind KIND] [--seed S] [WORD]...",
      .summary = "Make a contest test that catches wrong solutions",
      .details =
          "edge has the bounds, single moves, their neighbours and impossible piles. hard has\n"
          "piles where greedy is wrong, and the hardest of a sample (of all, up to 10^6).\n"
          "records has the first pile for each count, hardest first. mixed has some of edge,\n"
          "hard and random. small and all count up from --min-n. Each WORD changes the seed.",
      .max_operands = std::numeric_limits<std::size_t>::max(),
      .options = {{"--kind", "KIND", "mixed (default), random, edge, hard, records, small or all"},
                  {"--max-cases", "T", "How many piles to write (default 20)"},
                  min_n_option,
                  max_n_option,
                  single_option,
                  seed_option},
      .examples = {{"gen --seed 7 -o test.in", "make a test"},
                   {"gen --kind records --max-n 1e9", "the record piles"}},
      .run = run_gen};
}

}  // namespace stones::app
