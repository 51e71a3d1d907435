#include "cli/help.hpp"

#include <fmt/format.h>

namespace stones::app {
namespace {

std::string options_help(std::string_view title, const std::vector<Option>& options) {
  std::string text = fmt::format("\n{}:\n", title);
  for (const Option& option : options) {
    text += fmt::format("  {:<21} {}\n", option_synopsis(option), option.help);
  }
  return text;
}

std::string shared_help() {
  std::string text;
  for (const OptionGroup& group : shared_options()) {
    text += options_help(group.title, group.options);
  }
  return fmt::format("{}\n{}\n", text, notation_description);
}

std::string example_help(const Example& example) {
  return fmt::format("  stones {:<35} # {}\n", example.arguments, example.purpose);
}

}  // namespace

std::string option_synopsis(const Option& option) {
  return fmt::format("{}{}{}{}{}", option.short_name, option.short_name.empty() ? "" : ", ",
                     option.name, option.value.empty() ? "" : " ", option.value);
}

std::string program_help() {
  std::string commands;
  std::string examples;
  for (const Command& command : all_commands()) {
    commands += fmt::format("  {:<7} {}\n", command.name, command.summary);
    examples += example_help(command.examples.front());
  }
  return fmt::format(
      "Usage: stones COMMAND [OPTION]...\n\n{}\n\nCommands:\n{}\nExamples:\n{}{}\n"
      "Exit status:\n{}\n\nSee 'stones COMMAND --help' for a command's own options.\n",
      game_description, commands, examples, shared_help(), status_description);
}

std::string command_help(const Command& command) {
  std::string examples;
  for (const Example& example : command.examples) examples += example_help(example);
  return fmt::format("Usage: stones {} {}\n\n{}.\n{}\n\nExamples:\n{}{}{}", command.name,
                     command.usage, command.summary, command.details, examples,
                     options_help("Options", command.options), shared_help());
}

}  // namespace stones::app
