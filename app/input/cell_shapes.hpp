#pragma once

#include <string>
#include <string_view>

// What a piece of a file is meant as, by its looks. Whatever might be data counts as data, since
// skipping it would move every later answer up a row.
namespace stones::app {

/// The length of the invisible character that `text` starts with, or 0.
std::size_t invisible_length(std::string_view text);

/// Whether a word that starts with '#' is a spreadsheet's error in some language, and no comment.
bool is_spreadsheet_error(std::string_view word);

/// Whether a line or cell is words for a reader: not a number however spelled, a missing value,
/// an amount of money or an error.
bool is_title(std::string_view text);

/// If the whole line could be one number with grouped thousands or a decimal comma: that number,
/// plainly. Otherwise "".
std::string as_one_number(std::string_view line);

}  // namespace stones::app
