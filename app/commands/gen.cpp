#include "commands/commands.hpp"
#include "contest/case_drawer.hpp"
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
  const auto write_head = [&](Count cases) { context.output.write(jury.layout.head(cases)); };
  const auto write_case = [&](const Case& one) { context.output.write(jury.layout.text_of(one)); };
  if (jury.layout.carries_takes()) {
    CaseDrawer drawer(jury, plan.seed);
    const Count cases = drawer.number_of_cases();
    write_head(cases);
    drawer.for_each_case(kind, cases, write_case);
  } else {
    generate_test(plan, context.rules.game, jury, write_head,
                  [&](Pile pile) { write_case({pile}); });
  }
  return 0;
}

}  // namespace stones::app
