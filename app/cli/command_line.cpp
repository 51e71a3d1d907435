// The only file that sees CLI11, which is slow to compile.
#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "text.hpp"

namespace stones::app {
namespace {

using detail::quote;

/// Commands are no CLI11 subcommands, which would lose a "--": the first operand names one.
class Parser {
 public:
  explicit Parser(std::vector<std::string> words) : words_(std::move(words)) {
    app_.set_help_flag();
    app_.allow_extras();
    for (const OptionGroup& group : shared_options()) define(group.options);
    for (const Command& command : all_commands()) define(command.options);
  }

  void parse(Invocation& invocation) {
    bool lacks_value = false;
    try {
      app_.parse(std::vector(words_.rbegin(), words_.rend()));
    } catch (const CLI::ParseError&) {
      lacks_value = true;  // With extras allowed and every value taken as text, nothing else fails.
    }
    std::vector<std::string> rest = app_.remaining();
    for (auto word = rest.begin(); word != rest.end() && command_ == nullptr; ++word) {
      for (const Command& command : all_commands()) {
        if (command.name == *word) invocation.command = command_ = &command;
      }
      if (command_ != nullptr) {
        rest.erase(word);
        break;
      }
    }
    if (lacks_value) reject(quote(words_.back()) + " needs a value");
    collect_options(invocation.arguments);
    invocation.arguments.split_list = find_split_list();
    collect_operands(std::move(rest), invocation.arguments);
    if (fault_) throw InputError(*fault_);
  }

 private:
  void define(const std::vector<Option>& options) {
    for (const Option& option : options) {
      std::string names(option.name);
      // Defining an option that no word names would only slow the start.
      const bool is_named = std::any_of(words_.begin(), words_.end(), [&](const std::string& word) {
        return word.starts_with(word.starts_with("--") || option.short_name.empty() ? option.name
                                                                                    : "-");
      });
      if (!is_named || !names.starts_with("--") || app_.get_option_no_throw(names) != nullptr) {
        continue;
      }
      if (!option.short_name.empty()) names.append(",").append(option.short_name);
      CLI::Option* const defined =
          option.value.empty() ? app_.add_flag(names) : app_.add_option(names);
      defined->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
      options_.emplace_back(&option, defined);
    }
  }

  /// The option of that name that the command takes, if any.
  [[nodiscard]] const Option* find_option(std::string_view name) const {
    const Option* found = nullptr;
    const auto look_in = [&](const std::vector<Option>& options) {
      for (const Option& option : options) found = option.name == name ? &option : found;
    };
    for (const OptionGroup& group : shared_options()) look_in(group.options);
    if (command_ != nullptr) look_in(command_->options);
    return found;
  }

  [[nodiscard]] std::string find_split_list() const {
    const auto is_amount = [](const std::string& word) {
      return !word.empty() && detail::is_digit(word[0]) &&
             word.find_first_not_of("0123456789,") == std::string::npos;
    };
    auto word = std::find_if(words_.begin(), words_.end(),
                             [](auto& one) { return one == "--moves" || one == "--bases"; });
    if (words_.end() - word < 3 || !is_amount(word[1]) || !is_amount(word[2]) ||
        (word[1].find(',') != std::string::npos && !word[1].ends_with(','))) {
      return "";
    }
    std::string list = *word + " ";
    while (++word != words_.end() && is_amount(*word)) list.append(*word).append(",");
    return detail::escape(list.substr(0, list.size() - 1), 80);
  }

  void collect_options(Arguments& arguments) {
    for (const auto& [option, defined] : options_) {
      if (defined->results().empty()) continue;
      if (find_option(option->name) == nullptr) reject("unknown option " + quote(option->name));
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

  void collect_operands(std::vector<std::string> words, Arguments& arguments) {
    bool options_ended = false;
    for (std::string& word : words) {
      if (word == "--" && !std::exchange(options_ended, true)) continue;
      const bool is_option = word.size() > 1 && word[0] == '-' && !detail::is_digit(word[1]) &&
                             word[1] != '.' && !options_ended;
      // CLI11 cannot define a long name with one dash, which is how testlib spells -appes.
      const Option* const flag =
          is_option && word[1] != '-' ? find_option(detail::ascii_lower(word)) : nullptr;
      if (flag != nullptr) {
        arguments.options[flag->name] = {""};
      } else if (is_option) {
        reject("unknown option " + quote(word));
      } else {
        arguments.operands.push_back(std::move(word));
      }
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

  /// It reads on, since the options say how a fault must be told.
  void reject(const std::string& why) {
    if (!fault_) {
      fault_.emplace(fmt::format("{}; see 'stones {}{}--help'", why,
                                 command_ != nullptr ? command_->name : "",
                                 command_ != nullptr ? " " : ""));
    }
  }

  std::vector<std::string> words_;
  CLI::App app_;
  std::vector<std::pair<const Option*, CLI::Option*>> options_;
  const Command* command_ = nullptr;
  std::optional<std::string> fault_;
};

}  // namespace

void parse_command_line(std::vector<std::string> words, Invocation& invocation) {
  Parser(std::move(words)).parse(invocation);
}

}  // namespace stones::app
