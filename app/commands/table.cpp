#include "commands/commands.hpp"
#include "context.hpp"
#include "format/block_writer.hpp"
#include "settings/pile_range.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

std::optional<Answer> read_only(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--only");
  if (!text) return std::nullopt;
  return std::optional<Answer>(std::in_place,
                               detail::trim(*text) == "-1" ? Answer{} : arguments.number("--only"));
}

int run_table(Context& context) {
  const PileRange range = read_range(context.arguments);
  BlockWriter writer(context.output, context.limits, read_format(context.arguments),
                     read_only(context.arguments));
  context.solver.for_each_block(range.first, range.last,
                                [&](const Block& block) { writer.write(block); });
  return 0;
}

}  // namespace

Command table_command() {
  return {.name = "table",
          .usage = "--max N [--min M]",
          .summary = "Print the answers for a range of piles",
          .details = "Each line is a pile and its answer, as in an OEIS b-file.",
          .options = {max_option,
                      min_option,
                      {"--only", "K", "Just the piles that need K moves; -1 for the impossible"},
                      csv_option,
                      json_option},
          .examples = {{"table --max 10000 --csv", "every answer of the contest"},
                       {"table --min 1e18 --max 1e18+99", "a stretch far out"},
                       {"table --max 1e4 --only 8", "the contest's hardest piles"}},
          .has_default_time_limit = false,
          .run = run_table};
}

}  // namespace stones::app
