#include <cstdlib>

#include "cli/command_line.hpp"
#include "cli/help.hpp"
#include "context.hpp"
#include "failure.hpp"
#include "output/signals.hpp"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace stones::app {
namespace {

/// Makes the process's size follow what the solver counts: large blocks go back to the system
/// when freed, and threads reserve no heaps of their own.
void keep_heap_tight() {
#if defined(__GLIBC__)
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
  mallopt(M_ARENA_MAX, 1);
#endif
}

int print(const std::string& text) {
  Console console(false);
  Output output(std::nullopt, console);
  output.write(text);
  output.commit();
  return 0;
}

int run(const Invocation& invocation) {
  if (invocation.arguments.has("--version")) return print("stones " STONES_VERSION "\n");
  if (invocation.command == nullptr) return print(program_help());
  if (invocation.arguments.has("--help")) return print(command_help(*invocation.command));

  Context context(*invocation.command, invocation.arguments);
  try {
    const int status = invocation.command->run(context);
    context.output.commit();
    return status;
  } catch (...) {
    context.output.abandon();
    throw;
  }
}

}  // namespace
}  // namespace stones::app

int main(int argc, char** argv) {
  using namespace stones::app;
  keep_heap_tight();
  prepare_write_signals();
  Invocation invocation;
  try {
    parse_command_line(argc, argv, invocation);
    return run(invocation);
  } catch (...) {
    const Failure failure = Failure::current();
    print_message(failure.what());
    const Command* const command = invocation.command;
    const auto status = static_cast<int>(failure.status());
    return command != nullptr ? command->error_status.value_or(status) : status;
  }
}
