#pragma once

#include <string>
#include <string_view>

#include "input/line_reader.hpp"

// What a line or a cell looks like, for lists and tables alike.
namespace stones::app {

/// Whether it has only separators, or is a rule such as "-----".
bool is_blank_line(std::string_view line);

bool is_comment(std::string_view line);

/// The separator that a line such as "sep=;" names, as Excel writes it; otherwise "".
std::string_view named_separator(std::string_view line);

/// Throws InputError if the reader's line has a byte that no text has.
void require_text(const LineReader& lines);

/// In every language these are '#' and capitals: #N/A, #REF!, #NV.
bool is_spreadsheet_error(std::string_view text);

/// Whether a cell is words for a reader: not a number however spelled, a missing value or a
/// spreadsheet's error. Only such cells are ever skipped, as a title, a header or a footer.
bool is_words(std::string_view cell);

/// Whether a cell is a figure or a formula.
bool is_number(std::string_view cell);

/// A currency sign makes one amount of all its digits.
bool is_money(std::string_view text);

/// Whether several numbers may as well be one, as "1 500" or "12,50", with or without a supply.
bool may_be_one(std::string_view numbers);

/// The message about such numbers.
std::string two_readings(std::string_view numbers);

/// The message about a line of words that has a number, and no header below it.
std::string title_or_data(std::string_view line);

}  // namespace stones::app
