#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace stones::app {

/// One line on what is wrong with a command line, and what may have been meant. `command` may be
/// null.
std::string explain_usage_error(const CLI::App& app, const CLI::App* command,
                                const std::vector<std::string>& words,
                                const CLI::ParseError& error);

}  // namespace stones::app
