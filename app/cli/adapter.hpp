#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace stones::app {

struct AdaptedWords {
  std::vector<std::string> words;
  std::string fault;  ///< What is wrong with their order, which CLI11 does not see.
};

/// Rewrites the user's words for what CLI11 2.1 cannot be told to do:
///  - The shared options may stand before the command, so its name goes to the front. `help`
///  becomes
///    --help.
///  - It cannot define testlib's -appes, with one dash.
///  - It hands "--" back to the parent, and gives "++" and "[a,b]" meanings of its own. So each
///    operand gets a first byte that no argument can have. plain_word() takes it off.
///  - It lets "--max=" take the next word, so that gets an empty value.
AdaptedWords adapt_words(const CLI::App& app, const std::vector<std::string>& words);

std::string plain_word(const std::string& word);

}  // namespace stones::app
