#include "cli/adapter.hpp"

#include <algorithm>

#include "text.hpp"

namespace stones::app {
namespace {

constexpr char shield = '\0';

/// Whether the next word is this one's value, for any command.
bool takes_next_word(const CLI::App& app, const std::string& word) {
  const bool ends_in_short_output =
      word.starts_with('-') && word.find_first_not_of("qh", 1) + 1 == word.size();
  const std::string name = ends_in_short_output ? std::string{'-', word.back()} : word;
  const auto commands = app.get_subcommands({});
  return name.starts_with('-') &&
         std::any_of(commands.begin(), commands.end(), [&](const CLI::App* command) {
           const CLI::Option* const option = command->get_option_no_throw(name);
           return option != nullptr && option->get_items_expected_max() > 0;
         });
}

/// Whether any command has an option of this name.
bool is_option(const CLI::App& app, const std::string& word) {
  const auto commands = app.get_subcommands({});
  return word.starts_with('-') &&
         std::any_of(commands.begin(), commands.end(), [&](const CLI::App* command) {
           return command->get_option_no_throw(word) != nullptr;
         });
}

/// No option's name starts as a negative amount does.
bool is_operand(std::string_view word) {
  return !word.starts_with('-') ||
         (word.size() > 1 && word[1] != '-' && !detail::is_letter(word[1]));
}

/// Looks for a list or a number that was typed with spaces, where a command takes any number of
/// operands. In `solve 11 --moves 1 2 5`, the 2 and the 5 may be piles or takes.
class SplitValues {
 public:
  void add_option(const std::string& name, const std::string& value) {
    option_ = value.empty() ? "" : name;
    value_ = value;
    in_a_row_ = 0;
  }

  void add_operand(const std::string& word) {
    if (word.empty() || !detail::is_digit(word[word[0] == '-' ? 1 : 0])) return add_option("", "");
    if (word == "000" && in_a_row_ > 0) has_split_thousands_ = true;
    ++numbers_;
    ++in_a_row_;
    if (option_.empty()) return;
    const bool is_one_take = (option_ == "--moves" || option_ == "--bases") &&
                             value_.find_first_not_of("-0123456789.") == std::string::npos &&
                             value_.find("..") == std::string::npos;
    if (in_a_row_ == 1) runs_.push_back({option_, value_, value_, 0, is_one_take});
    Run& run = runs_.back();
    run.as_typed += " " + word;
    run.as_list += (run.as_list.ends_with(',') ? "" : ",") + word;
    ++run.numbers;
  }

  [[nodiscard]] std::string fault(const std::string& command) const {
    const bool takes_piles = command == "solve" || command == "path";
    for (const Run& run : runs_) {
      const bool is_split = takes_piles
                                ? run.numbers < numbers_ || (run.is_one_take && run.numbers > 1)
                                : command == "gen" && run.is_one_take;
      if (is_split) return two_readings(run);
    }
    return takes_piles && has_split_thousands_
               ? "'000' is ambiguous: write a number's digits together, and zero as 0"
               : "";
  }

 private:
  /// The numbers that directly follow an option's value.
  struct Run {
    std::string option;
    std::string as_typed;
    std::string as_list;
    std::size_t numbers;
    bool is_one_take;
  };

  static std::string two_readings(const Run& run) {
    const std::string& option = run.option;
    const bool takes_list = option == "--moves" || option == "--bases" || option == "--length";
    return detail::quote(option + " " + run.as_typed) + " is ambiguous: " +
           (takes_list ? "for one list, write " + detail::quote(option + " " + run.as_list)
                       : option + " takes one value") +
           "; put the other numbers before the options";
  }

  std::string option_;
  std::string value_;
  std::vector<Run> runs_;
  std::size_t in_a_row_ = 0;
  std::size_t numbers_ = 0;
  bool has_split_thousands_ = false;
};

}  // namespace

AdaptedWords adapt_words(const CLI::App& app, const std::vector<std::string>& words) {
  std::vector<std::string> adapted;
  std::string fault;
  SplitValues split;
  bool has_command = false;
  bool options_have_ended = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (options_have_ended || is_operand(*word)) {
      if (!has_command && *word == "help") {
        adapted.emplace_back("--help");
        continue;
      }
      split.add_operand(*word);
      const bool is_command = !std::exchange(has_command, true);
      adapted.insert(is_command ? adapted.begin() : adapted.end(),
                     is_command ? *word : shield + *word);
      continue;
    }
    const std::string name = word->substr(0, word->find('='));
    if (!has_command && is_option(app, name) && app.get_option_no_throw(name) == nullptr) {
      fault = detail::quote(name) + " must stand after the command";
    }
    std::string value = word->substr(std::min(name.size() + 1, word->size()));
    if (*word == "--") {
      options_have_ended = true;
    } else if (*word == name + "=" && takes_next_word(app, name)) {
      adapted.push_back(*word + shield);
    } else if (!takes_next_word(app, *word)) {
      adapted.push_back(detail::ascii_lower(*word) == "-appes" ? "--appes" : *word);
    } else if (word + 1 == words.end() || is_option(app, word[1])) {
      fault = *word + " needs a value";
    } else {
      adapted.push_back(*word);
      adapted.push_back(value = *++word);
    }
    split.add_option(name, value);
  }
  if (fault.empty() && has_command) fault = split.fault(adapted[0]);
  return {adapted, fault};
}

std::string plain_word(const std::string& word) {
  return word.starts_with(shield) ? word.substr(1) : word;
}

}  // namespace stones::app
