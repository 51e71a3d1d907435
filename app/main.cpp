#include <array>

#include "cli/command_line.hpp"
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
  if (!invocation.text.empty()) return print(invocation.text);
  Context context(invocation.command, invocation.arguments);
  try {
    const int status = invocation.command.run(context);
    context.output.commit();
    return status;
  } catch (...) {
    context.output.abandon();
    const Failure failure = Failure::current();
    const std::optional<Pile> pile = context.looked_up_to();
    if (failure.status() != Status::limit) throw;
    const Amounts& amounts = context.rules.amounts;
    std::string message = failure.what();
    // The library's messages count in units.
    if (amounts.places > 0 && message.find("out of reach") != std::string::npos) {
      message += " (those piles are in units of " + amounts.spell(1) + ")";
    }
    std::array<char, 128> how_far{};
    if (pile) message.append(how_far.data(), put_how_far(how_far.data(), *pile, amounts));
    throw Failure(Status::limit, message);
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
    if (const auto report = invocation.command.report_error) {
      return report(invocation.arguments, failure);
    }
    print_message(failure.what());
    return static_cast<int>(failure.status());
  }
}
