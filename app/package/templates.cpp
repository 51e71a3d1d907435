#include "package/templates.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace stones::app {
namespace {

std::string_view template_text(std::string_view name) {
  static const std::map<std::string_view, std::string_view> texts{
#include "embedded_templates.inc"
  };
  return texts.at(name);
}

std::string fill_line(std::string_view line, const Fields& fields) {
  std::string text;
  for (std::size_t mark = 0; (mark = line.find('@')) != std::string_view::npos;) {
    const std::size_t end = line.find('@', mark + 1);
    text.append(line.substr(0, mark))
        .append(fields.at(std::string(line.substr(mark + 1, end - mark - 1))));
    line.remove_prefix(end + 1);
  }
  return text.append(line).append("\n");
}

}  // namespace

std::string fill_template(std::string_view name, const Fields& fields) {
  std::string text;
  std::vector<bool> conditions;
  for (std::string_view rest = template_text(name); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    if (line.starts_with("@if ")) {
      const auto field = fields.find(line.substr(4));
      conditions.push_back(field != fields.end() && !field->second.empty());
    } else if (line == "@else") {
      conditions.back().flip();
    } else if (line == "@end") {
      conditions.pop_back();
    } else if (std::count(conditions.begin(), conditions.end(), false) == 0) {
      text += fill_line(line, fields);
    }
  }
  return text;
}

std::string in_quotes(std::string_view text) {
  std::string quoted(1, '"');
  for (const char c : text) quoted.append(c == '"' || c == '\\' ? "\\" : "").append(1, c);
  return quoted + '"';
}

std::string as_cpp_string(std::string_view text) {
  std::string quoted = in_quotes(text);
  // Two question marks may start a trigraph.
  for (std::size_t at = 0; (at = quoted.find("??", at)) != std::string::npos;) {
    quoted.insert(++at, "\\");
  }
  return quoted;
}

std::string as_tex(std::string_view text) {
  static const std::map<char, std::string_view> commands{{'\\', "\\textbackslash{}"},
                                                         {'^', "\\textasciicircum{}"},
                                                         {'~', "\\textasciitilde{}"},
                                                         {'<', "\\textless{}"},
                                                         {'>', "\\textgreater{}"},
                                                         {'|', "\\textbar{}"},
                                                         {'"', "\\textquotedbl{}"},
                                                         {'`', "\\textasciigrave{}"},
                                                         {'[', "{[}"},
                                                         {']', "{]}"}};
  std::string safe;
  char previous = 0;
  for (const char c : text) {
    // Doubled, these would form ligatures.
    if (std::exchange(previous, c) == c &&
        std::string_view("-',").find(c) != std::string_view::npos) {
      safe += "{}";
    }
    if (const auto command = commands.find(c); command != commands.end()) {
      safe += command->second;
    } else {
      safe.append(std::string_view("#$%&_{}").find(c) != std::string_view::npos ? "\\" : "")
          .append(1, c);
    }
  }
  return safe;
}

}  // namespace stones::app
