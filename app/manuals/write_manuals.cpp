// A build tool: writes the man page and the bash completion from the program's own definitions.
#include <fmt/format.h>

#include <string>
#include <string_view>

#include "cli/help.hpp"
#include "failure.hpp"
#include "output/console.hpp"
#include "output/destination.hpp"

namespace stones::app {
namespace {

std::string roff(std::string_view text) {
  std::string safe = "\\&";
  for (const char c : text) {
    if (c == '-') {
      safe += "\\-";
    } else if (c == '^') {
      safe += "\\(ha";
    } else {
      safe += c == '\n' ? ' ' : c;
    }
  }
  return safe;
}

std::string man_options(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    text += fmt::format(".TP\n.B {}\n{}\n", roff(option_synopsis(option)), roff(option.help));
  }
  return text;
}

std::string man_page() {
  std::string commands;
  std::string examples;
  for (const Command& command : all_commands()) {
    commands +=
        fmt::format(".SS stones {} {}\n{}.\n{}\n{}", command.name, roff(command.usage),
                    roff(command.summary), roff(command.details), man_options(command.options));
    for (const Example& example : command.examples) {
      examples +=
          fmt::format(".TP\n.B stones {}\n{}\n", roff(example.arguments), roff(example.purpose));
    }
  }
  std::string options;
  for (const OptionGroup& group : shared_options()) {
    options += fmt::format(".SS {}\n{}", group.title, man_options(group.options));
  }
  return fmt::format(
      ".TH STONES 1 \"\" \"stones " STONES_VERSION
      "\"\n.SH NAME\nstones \\- the fewest moves that empty a pile\n"
      ".SH SYNOPSIS\n.B stones\nCOMMAND [OPTION]...\n.SH DESCRIPTION\n{}\n.PP\n{}\n"
      ".SH COMMANDS\n{}.SH OPTIONS\nEvery command takes these, before or after its name.\n{}"
      ".SH EXIT STATUS\n{}\nThe check command has codes of its own.\n.SH EXAMPLES\n{}",
      roff(game_description), roff(notation_description), commands, options,
      roff(status_description), examples);
}

std::string bash_completion() {
  std::string plain_values = "|";  // The options whose value is no file, each closed by a bar.
  const auto names_of = [&](const std::vector<Option>& options) {
    std::string names;
    for (const Option& option : options) {
      names += fmt::format(" {}", option.name);
      const bool is_plain = !option.value.empty() && option.value != "FILE";
      if (is_plain && plain_values.find(fmt::format("|{}|", option.name)) == std::string::npos) {
        plain_values += fmt::format("{}|", option.name);
      }
    }
    return names;
  };
  std::string shared;
  for (const OptionGroup& group : shared_options()) shared += names_of(group.options);
  std::string commands;
  std::string cases;
  for (const Command& command : all_commands()) {
    commands += fmt::format(" {}", command.name);
    cases += fmt::format("      {}) commands='' own='{}'; break ;;\n", command.name,
                         names_of(command.options));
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
                     commands, cases, plain_values.substr(1, plain_values.size() - 2), shared);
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
    write_file("stones.1", man_page());
    write_file("stones.bash", bash_completion());
  } catch (...) {
    print_message(Failure::current().what());
    return 1;
  }
}
