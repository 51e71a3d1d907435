#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace stones::app {

using Names = std::vector<std::string>;

Names default_names(std::size_t players);

/// Reads a comma-separated list of one name for each player. Throws InputError.
Names parse_names(std::string_view list, std::size_t players);

/// The index of `name`, in any ASCII letter case. Throws InputError.
std::size_t find_player(const Names& names, std::string_view name);

}  // namespace stones::app
