// A build tool: writes the man page and the bash completion from the program's own definitions.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <string>
#include <string_view>

#include "cli/description.hpp"
#include "failure.hpp"
#include "output/console.hpp"
#include "output/destination.hpp"

namespace stones::app {
namespace {

std::string roff(std::string_view text, char line_end = ' ') {
  std::string safe = "\\&";
  for (const char c : text) {
    if (c == '-') {
      safe += "\\-";
    } else if (c == '^') {
      safe += "\\(ha";
    } else {
      safe += c == '\n' ? line_end : c;
    }
  }
  return safe;
}

/// Paragraphs, of which the examples keep their lines.
std::string man_footer(const std::string& footer) {
  std::string text;
  for (std::size_t start = 0, end = 0; start < footer.size(); start = end + 2) {
    end = std::min(footer.find("\n\n", start), footer.size());
    const std::string paragraph = footer.substr(start, end - start);
    const bool keeps_lines = paragraph.starts_with("Examples:");
    text += keeps_lines ? ".PP\n.nf\n" + roff(paragraph, '\n') + "\n.fi\n"
                        : ".PP\n" + roff(paragraph) + "\n";
  }
  return text;
}

std::string man_section(const CommandDescription& command) {
  std::string text = roff(command.summary) + "\n";
  for (const OptionDescription& option : command.options) {
    if (!option.group.empty()) {
      text += fmt::format(".TP\n.B {}\n{}\n", roff(option.synopsis), roff(option.help));
    }
  }
  return text + man_footer(command.footer);
}

std::string man_page(const std::vector<CommandDescription>& interface) {
  std::string commands;
  for (auto command = interface.begin() + 1; command != interface.end(); ++command) {
    commands += fmt::format(".SS {}\n{}", roff(command->usage), man_section(*command));
  }
  return fmt::format(".TH STONES 1 \"\" \"stones " STONES_VERSION
                     "\"\n.SH NAME\nstones \\- the fewest moves that empty a pile\n"
                     ".SH SYNOPSIS\n{}\n.SH DESCRIPTION\n{}.SH COMMANDS\n{}",
                     roff(interface[0].usage), man_section(interface[0]), commands);
}

std::string bash_completion(const std::vector<CommandDescription>& interface) {
  std::set<std::string> plain_values;  // The options whose value is no file.
  const auto names_of = [&](const CommandDescription& command) {
    std::string names;
    for (const OptionDescription& option : command.options) {
      if (!option.group.empty()) names += fmt::format(" {}", fmt::join(option.names, " "));
      if (!option.value.empty() && option.value != "FILE") {
        plain_values.insert(option.names.begin(), option.names.end());
      }
    }
    return names;
  };
  const std::string shared = names_of(interface[0]);
  std::string commands = "help";
  std::string cases;
  for (auto command = interface.begin() + 1; command != interface.end(); ++command) {
    commands += " " + command->name;
    cases += fmt::format("      {}) commands='' own='{}'; break ;;\n", command->name,
                         names_of(*command));
  }
  return fmt::format(R"(# bash completion for stones
_stones() {{
  local word own='' commands='{}' current=${{COMP_WORDS[COMP_CWORD]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case $word in
{}    esac
  done
  COMPREPLY=()
  case ${{COMP_WORDS[COMP_CWORD-1]}} in
    --input|--output|-o) return ;;
    {}) compopt +o default 2>/dev/null; return ;;
  esac
  if [[ $current == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$own{}" -- "$current")
  else
    mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$current")
  fi
}}
complete -o default -F _stones stones
)",
                     commands, cases, fmt::join(plain_values, "|"), shared);
}

void write_file(const std::string& path, const std::string& text) {
  Destination file(path);
  file.write(text);
  file.commit();
}

}  // namespace
}  // namespace stones::app

int main() {
  using namespace stones::app;
  try {
    write_file("stones.1", man_page(describe_interface()));
    write_file("stones.bash", bash_completion(describe_interface()));
  } catch (...) {
    print_message(Failure::current().what());
    return 1;
  }
}
