#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "settings/rules.hpp"
#include "stones/types.hpp"

namespace stones::app {

enum class Format { text, csv, json };

/// Reads --csv and --json, or else the ending of --output.
Format read_format(const Arguments& arguments);

/// Throws InputError if the ending of --output promises a format that this run would not write.
/// `has_flag` tells whether the command takes an option, such as "--svg".
void require_true_ending(const Arguments& arguments, std::string_view command,
                         const std::function<bool(const std::string&)>& has_flag);

/// A user's text, which is UTF-8, as one cell.
std::string spell_name(std::string_view text, Format format);

/// The moves, the cost, the value or the winner. For an impossible pile it is -1, or null in JSON.
std::string spell_answer(Answer answer, Format format = Format::text);
std::string spell_answer(Answer answer, Format format, const Rules& rules);

/// "1 move", "2 moves".
std::string counted(Count count, std::string_view noun);

}  // namespace stones::app
