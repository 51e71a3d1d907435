#include "cli/usage_errors.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "cli/adapter.hpp"
#include "cli/description.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::quote;

/// Words that people try, and what they are after.
std::string meaning_of(const std::string& word) {
  static const std::map<std::string, std::string> meanings{{"--coins", "--moves"},
                                                           {"--denominations", "--moves"},
                                                           {"--set", "--moves"},
                                                           {"--parts", "--moves"},
                                                           {"--takes", "--moves"},
                                                           {"--distinct", "--supply 1"},
                                                           {"--stock", "--supply"},
                                                           {"--exactly", "--length"},
                                                           {"--most", "--length most"},
                                                           {"--longest", "--length most"},
                                                           {"--timeout", "--time-limit"},
                                                           {"--modulo", "--mod"},
                                                           {"--grundy", "--nim-value"},
                                                           {"--misere", "--last-loses"},
                                                           {"--winner", "--last-wins"},
                                                           {"frobenius", "find last-impossible"},
                                                           {"canonical", "find greedy-fails"},
                                                           {"records", "find records"},
                                                           {"change", "path"},
                                                           {"ways", "solve --ways"},
                                                           {"count", "solve --count"}};
  const auto found = meanings.find(detail::ascii_lower(word));
  return found == meanings.end() ? "" : found->second;
}

std::string explain_unknown(const std::string& word, const CLI::App* command) {
  const bool is_option = word.starts_with('-');
  std::vector<std::string> choices;
  std::string takers;
  for (const CommandDescription& description : describe_interface()) {
    if (!is_option && description.name != "stones") choices.push_back(description.name);
    for (const OptionDescription& option : description.options) {
      if (is_option && description.name == (command != nullptr ? command->get_name() : "stones")) {
        choices.insert(choices.end(), option.names.begin(), option.names.end());
      }
      if (std::count(option.names.begin(), option.names.end(), word) > 0) {
        takers += ", " + description.name;
      }
    }
  }
  std::string meant = meaning_of(word);
  if (meant.empty() && takers.empty()) meant = detail::nearest_word(word, choices);
  const std::string text = (is_option ? "unknown option " : "unknown command ") + quote(word);
  if (!meant.empty()) return text + "; did you mean '" + meant + "'?";
  return takers.empty() ? text : text + " here; it is for " + takers.substr(2);
}

/// An option with too many values, if there is one.
std::optional<std::string> explain_values(const CLI::App& command,
                                          const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    const CLI::Option* const option = command.get_option_no_throw(name);
    if (option == nullptr || !name.starts_with('-')) continue;
    if (option->get_items_expected_max() == 0) {
      if (name != word) return name + " takes no value";
    } else if (option->count() > static_cast<std::size_t>(option->get_items_expected_max()) &&
               option->get_multi_option_policy() == CLI::MultiOptionPolicy::Throw) {
      return option->get_name() + " is given more than once";
    }
  }
  return std::nullopt;
}

std::string explain_cause(const CLI::App& app, const CLI::App* command,
                          const std::vector<std::string>& words, const CLI::ParseError& error) {
  // A word that was not understood is the likeliest cause of anything else.
  const std::vector<std::string> extras = app.remaining(true);
  if (!extras.empty()) {
    const std::string& word = extras[0];
    if (command != nullptr && !word.starts_with('-')) {
      return "unexpected argument " + quote(plain_word(word));
    }
    return explain_unknown(word.substr(0, word.find('=')), command);
  }
  if (command == nullptr) return "a command is missing";
  if (dynamic_cast<const CLI::ArgumentMismatch*>(&error) == nullptr) return error.what();
  return explain_values(*command, words).value_or("an option has too many values");
}

}  // namespace

std::string explain_usage_error(const CLI::App& app, const CLI::App* command,
                                const std::vector<std::string>& words,
                                const CLI::ParseError& error) {
  const std::string cause = explain_cause(app, command, words, error);
  return cause + (cause.ends_with('?') ? " See" : "; see") + " 'stones " +
         (command != nullptr ? command->get_name() + " " : "") + "--help'";
}

}  // namespace stones::app
