#include "context.hpp"

#include "settings/resources.hpp"

namespace stones::app {
namespace {

/// The solver's part of the process's limits, wired to the terminal.
Limits solver_limits(Context& context) {
  Limits limits = context.limits;
  limits.max_memory -= program_memory(limits.max_memory) + context.rules.list_bytes;
  limits.on_progress = [&context](std::optional<double> share_done) {
    if (!context.console.is_update_due()) return;
    context.output.end_if_reader_left();
    context.console.show_progress(share_done, context.limits.time_limit);
  };
  return limits;
}

}  // namespace

Context::Context(const Command& command, const Arguments& given)
    : arguments(given),
      console(given.has("--quiet")),
      limits(read_limits(given, command.has_default_time_limit)),
      rules(read_rules(given, limits.max_memory / 2, console)),
      output(given.text("--output"), console),
      solver(rules.game, solver_limits(*this)) {}

}  // namespace stones::app
