#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <sstream>

#include "reference.hpp"
#include "shell.hpp"

// What the crossing tests share.
namespace stones::test {

using Row = std::vector<std::string>;

enum class Layout { text, csv, json };

/// STONES_CROSSINGS sets the number of games, for a longer run.
inline Count crossed_games() {
  const char* const wanted = std::getenv("STONES_CROSSINGS");
  return wanted != nullptr ? parse_number(wanted) : 200;
}

inline std::string spell_units(Amount units, Pile places) {
  const auto size = static_cast<Pile>(units < 0 ? -units : units);
  const Pile scale = places == 1 ? 10 : 100;
  return (units < 0 ? "-" : "") +
         (places == 0 ? std::to_string(size)
                      : fmt::format("{}.{:0{}}", size / scale, size % scale, places));
}

inline std::string json_object(const Row& keys, const Row& row) {
  Row fields;
  for (std::size_t at = 0; at < keys.size(); ++at) {
    fields.push_back(fmt::format("\"{}\":{}", keys[at], row[at]));
  }
  return fmt::format("{{{}}}", fmt::join(fields, ","));
}

inline std::string table_in(Layout layout, const Row& keys, const std::vector<Row>& rows) {
  std::string text = layout == Layout::csv ? fmt::format("{}\n", fmt::join(keys, ",")) : "";
  for (const Row& row : rows) {
    text += layout == Layout::json
                ? json_object(keys, row) + '\n'
                : fmt::format("{}\n", fmt::join(row, layout == Layout::csv ? "," : " "));
  }
  return text;
}

/// The words of each line, without what only decorates a table for people.
inline std::string without_decoration(const std::string& text) {
  std::string plain;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      if (word != "as" && word.find_first_of("^#") == std::string::npos) plain += word + ' ';
    }
    plain += '\n';
  }
  return plain;
}

/// Command lines with what each must print, which one shell runs.
class Script {
 public:
  void expect(const std::string& command, const std::string& out, int status,
              bool is_for_people = false) {
    asked_.push_back({command, fmt::format("{}status {}", out, status), is_for_people});
  }

  void run() const {
    std::string script;
    for (const auto& [command, expected, is_for_people] : asked_) {
      script += command + " 2>/dev/null; echo \"status $?@\"\n";
    }
    std::istringstream outputs(Shell().run(script).out);
    for (const auto& [command, expected, is_for_people] : asked_) {
      std::string got;
      std::getline(outputs, got, '@');
      outputs.ignore();
      const auto shown = [&, plain = is_for_people](const std::string& text) {
        return plain ? without_decoration(text) : text;
      };
      const std::string& line = command;
      INFO(line);
      CHECK(shown(got) == shown(expected));
    }
  }

 private:
  struct Asked {
    std::string command;
    std::string expected;
    bool is_for_people;
  };

  std::vector<Asked> asked_;
};

}  // namespace stones::test
