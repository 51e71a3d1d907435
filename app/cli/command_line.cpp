// The only file that sees CLI11, which is slow to compile.
#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "support/text.hpp"

namespace stones::app {
namespace {

using detail::quote;

class Parser {
 public:
  explicit Parser(std::vector<std::string> words) : words_(std::move(words)) {
    app_.set_help_flag();
    app_.fallthrough()->allow_extras()->require_subcommand(0, 1);
    for (const OptionGroup& group : shared_options()) define(app_, group.options);
    for (const Command& command : all_commands()) {
      // A command that is not named cannot run, and defining it would only slow the start.
      if (std::find(words_.begin(), words_.end(), command.name) == words_.end()) continue;
      CLI::App* const subcommand = app_.add_subcommand(std::string(command.name));
      define(*subcommand, command.options);
      subcommands_.emplace_back(&command, subcommand);
    }
  }

  void parse(Invocation& invocation) {
    std::optional<std::string> error;
    try {
      app_.parse(std::vector(words_.rbegin(), words_.rend()));
    } catch (const CLI::ParseError&) {
      // With extras allowed and every value taken as text, only the last word can be at fault.
      error = quote(words_.back()) + " needs a value";
    }
    for (const auto& [command, subcommand] : subcommands_) {
      if (subcommand->parsed()) invocation.command = command;
    }
    command_ = invocation.command;
    if (error) reject(*error);
    collect_options(invocation.arguments);
    collect_operands(invocation.arguments);
  }

 private:
  void define(CLI::App& app, const std::vector<Option>& options) {
    for (const Option& option : options) {
      std::string names(option.name);
      if (!option.short_name.empty()) names.append(",").append(option.short_name);
      CLI::Option* const defined =
          option.value.empty() ? app.add_flag(names) : app.add_option(names);
      defined->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
      options_.emplace_back(&option, defined);
    }
  }

  void collect_options(Arguments& arguments) const {
    for (const auto& [option, defined] : options_) {
      if (defined->count() == 0) continue;
      const bool is_flag = option->value.empty();
      for (const std::string& word : words_) {
        // CLI11 would let "--max=" take the next word, and "--csv=no" count as given.
        if (!word.starts_with(std::string(option->name) + '=')) continue;
        if (is_flag) reject(fmt::format("{} takes no value", option->name));
        if (word.size() == option->name.size() + 1) {
          reject(fmt::format("{} is empty", option->name));
        }
      }
      if (!is_flag && !option->repeatable && defined->count() > 1) {
        reject(fmt::format("{} is given more than once", option->name));
      }
      arguments.options[option->name] = defined->results();
    }
  }

  void collect_operands(Arguments& arguments) const {
    bool options_ended = false;
    for (std::string& word : app_.remaining(true)) {
      if (word == "--" && !std::exchange(options_ended, true)) continue;
      const bool is_option = word.size() > 1 && word[0] == '-' && !detail::is_digit(word[1]) &&
                             word[1] != '.' && !options_ended;
      if (is_option) reject("unknown option " + quote(word));
      arguments.operands.push_back(std::move(word));
    }
    if (arguments.has("--help") || arguments.has("--version")) return;

    const std::vector<std::string>& operands = arguments.operands;
    if (command_ == nullptr) {
      if (!operands.empty()) reject("unknown command " + quote(operands[0]));
      if (!words_.empty()) reject("a command is missing");
    } else if (operands.size() < command_->min_operands) {
      reject(fmt::format("too few arguments for 'stones {} {}'", command_->name, command_->usage));
    } else if (operands.size() > command_->max_operands) {
      reject("unexpected argument " + quote(operands[command_->max_operands]));
    }
  }

  [[noreturn]] void reject(const std::string& why) const {
    throw InputError(fmt::format("{}; see 'stones {}{}--help'", why,
                                 command_ != nullptr ? command_->name : "",
                                 command_ != nullptr ? " " : ""));
  }

  std::vector<std::string> words_;
  CLI::App app_;
  std::vector<std::pair<const Command*, CLI::App*>> subcommands_;
  std::vector<std::pair<const Option*, CLI::Option*>> options_;
  const Command* command_ = nullptr;
};

}  // namespace

void parse_command_line(int argc, const char* const* argv, Invocation& invocation) {
  Parser({argv + std::min(argc, 1), argv + argc}).parse(invocation);
}

}  // namespace stones::app
