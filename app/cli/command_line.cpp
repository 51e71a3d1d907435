#include "cli/command_line.hpp"

#include <algorithm>

#include "cli/adapter.hpp"
#include "cli/interface.hpp"
#include "cli/usage_errors.hpp"
#include "format/format.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

Arguments arguments_of(const CLI::App& command) {
  Arguments arguments;
  for (const CLI::Option* const option : command.get_options()) {
    for (const std::string& value : option->results()) {
      (option->get_positional() ? arguments.operands
                                : arguments.options["--" + option->get_lnames()[0]])
          .push_back(plain_word(value));
    }
  }
  for (const std::string& extra : command.remaining()) {
    if (!extra.starts_with('-')) arguments.operands.push_back(plain_word(extra));
  }
  return arguments;
}

}  // namespace

void parse_command_line(const std::vector<std::string>& words, Invocation& invocation) {
  Interface interface(words.empty() ? "" : words[0]);
  CLI::App& app = interface.app;
  const auto chosen = [&] {
    return app.get_subcommands().empty() ? nullptr : app.get_subcommands()[0];
  };
  auto [adapted, fault] =
      adapt_words(app, words.empty() ? std::vector<std::string>{"--help"} : words);
  std::reverse(adapted.begin(), adapted.end());  // As CLI11 wants them.
  try {
    app.parse(adapted);
  } catch (const CLI::Success& asked) {
    // Help for a command that does not exist is an error.
    if (chosen() == nullptr && !app.remaining().empty()) {
      fault = explain_usage_error(app, nullptr, words, asked);
    }
    const bool wants_version = dynamic_cast<const CLI::CallForVersion*>(&asked) != nullptr;
    invocation.text = wants_version ? asked.what() + std::string("\n") : app.help();
  } catch (const CLI::ParseError& error) {
    if (fault.empty()) fault = explain_usage_error(app, chosen(), words, error);
  }
  if (chosen() != nullptr) {
    invocation.command = interface.commands.at(chosen());
    invocation.arguments = arguments_of(*chosen());
  }
  if (!fault.empty()) throw InputError(fault);
  if (!invocation.text.empty()) return;
  require_true_ending(invocation.arguments, chosen()->get_name(), [&](const std::string& flag) {
    return chosen()->get_option_no_throw(flag) != nullptr;
  });
}

}  // namespace stones::app
