#include "cli/command_line.hpp"
#include "context.hpp"
#include "failure.hpp"
#include "on_exit.hpp"
#include "platform/platform.hpp"

namespace stones::app {
namespace {

int print(const std::string& text) {
  Console console(false);
  Output output(std::nullopt, console);
  output.write(text);
  output.commit();
  return 0;
}

/// Returns the exit status.
int report(const Invocation& invocation, const Failure& failure) {
  if (const auto own_way = invocation.command.report_error) {
    return own_way(invocation.arguments, failure);
  }
  print_message(failure.what());
  platform::die_if_interrupted();
  return static_cast<int>(failure.status());
}

int run(const Invocation& invocation) {
  if (!invocation.text.empty()) return print(invocation.text);
  Context context(invocation.command, invocation.arguments);
  exit_if_gmp_lacks_memory(context.output, [&](const Failure& failure) {
    context.console.without_progress([&] { report(invocation, failure); });
  });
  try {
    const int status = invocation.command.run(context);
    context.output.commit();
    context.explain();
    return status;
  } catch (...) {
    const detail::OnExit explain([&] { context.explain(); });
    const Failure failure = Failure::current(context.rules.amounts);
    if (failure.status() == Status::limit) {
      throw Failure(Status::limit, failure.what() + context.stop());
    }
    context.output.abandon();
    throw;
  }
}

}  // namespace
}  // namespace stones::app

int main(int argc, char** argv) {
  using namespace stones::app;
  Invocation invocation;
  try {
    parse_command_line(platform::start(argc, argv), invocation);
    const int status = run(invocation);
    platform::die_if_interrupted();
    return status;
  } catch (...) {
    return report(invocation, Failure::current());
  }
}
