#include <array>

#include "cli/command_line.hpp"
#include "cli/help.hpp"
#include "context.hpp"
#include "failure.hpp"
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
    const Failure failure = Failure::current();
    const std::optional<Pile> pile = context.looked_up_to();
    if (failure.status() != Status::limit || !pile) throw;
    std::array<char, 128> how_far{};
    throw Failure(Status::limit,
                  failure.what() + std::string(how_far.data(), put_how_far(how_far.data(), *pile)));
  }
}

}  // namespace
}  // namespace stones::app

int main(int argc, char** argv) {
  using namespace stones::app;
  Invocation invocation;
  try {
    parse_command_line(platform::start(argc, argv), invocation);
    return run(invocation);
  } catch (...) {
    const Failure failure = Failure::current();
    const Command* const command = invocation.command;
    if (command != nullptr && command->report_error != nullptr) {
      return command->report_error(invocation.arguments, failure);
    }
    print_message(failure.what());
    return static_cast<int>(failure.status());
  }
}
