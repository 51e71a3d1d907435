#include "commands/commands.hpp"
#include "contest/random.hpp"
#include "context.hpp"
#include "settings/test_options.hpp"

namespace stones::app {

int run_gen(Context& context) {
  const Jury jury = context.jury();
  const Arguments& arguments = context.arguments;
  const TestKind kind = reading_option(
      "--kind", [&] { return parse_test_kind(arguments.text("--kind").value_or("mixed")); });
  TestPlan plan = read_test_plan(arguments);
  plan.kind = kind;
  for (const std::string& word : arguments.operands) plan.seed = mix_into_seed(plan.seed, word);
  generate_test(plan, context.rules.game, jury,
                [&](std::uint64_t number) { context.output.print("{}\n", number); });
  return 0;
}

}  // namespace stones::app
