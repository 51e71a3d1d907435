#pragma once

#include <map>
#include <string>
#include <string_view>

namespace stones::app {

using Fields = std::map<std::string, std::string, std::less<>>;

/// Fills in the file `name`.in of the templates folder. There, @key@ stands for a field, and the
/// lines "@if key", "@else" and "@end" choose by whether a field is there and not empty.
std::string fill_template(std::string_view name, const Fields& fields);

// A user's text as it must be written to stay text.
std::string in_quotes(std::string_view text);  ///< For YAML.
std::string as_cpp_string(std::string_view text);
std::string as_tex(std::string_view text);

}  // namespace stones::app
