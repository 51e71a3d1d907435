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

}  // namespace

std::vector<std::string> adapt_words(const CLI::App& app, const std::vector<std::string>& words) {
  std::vector<std::string> adapted;
  bool has_command = false;
  bool options_have_ended = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool is_option = !options_have_ended && word->starts_with('-');
    if (is_option && *word == "--") {
      options_have_ended = true;
    } else if (is_option && word->ends_with('=') &&
               takes_next_word(app, word->substr(0, word->size() - 1))) {
      adapted.push_back(*word + shield);
    } else if (is_option) {
      adapted.push_back(detail::ascii_lower(*word) == "-appes" ? "--appes" : *word);
      if (takes_next_word(app, *word) && word + 1 != words.end()) adapted.push_back(*++word);
    } else if (!has_command && *word == "help") {
      adapted.emplace_back("--help");
    } else if (!std::exchange(has_command, true)) {
      adapted.insert(adapted.begin(), *word);
    } else {
      adapted.push_back(shield + *word);
    }
  }
  return adapted;
}

std::string plain_word(const std::string& word) {
  return word.starts_with(shield) ? word.substr(1) : word;
}

}  // namespace stones::app
