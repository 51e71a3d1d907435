// Runs the examples of the README and the manual. In a `console` block, each "$ " line is a
// command, and the lines up to the next are what it prints. It must succeed, unless it shows a
// wrong answer. So must a command that is the last cell of a table's row. A block right after a
// line that ends in "`NAME`:" is saved as that file first. Each page has a folder of its own, but
// the README has the tutorial's files. A picture on a page must be what a command there has made.
#include <doctest/doctest.h>

#include <filesystem>
#include <sstream>
#include <vector>

#include "shell.hpp"

namespace stones::test {
namespace {

void check_status(const std::string& command, const Outcome& outcome) {
  const bool shows_failure = command.starts_with("stones test") && holds(outcome.out, "wrong");
  CHECK_MESSAGE(outcome.status == (shows_failure ? 1 : 0), command);
}

void run_last_cell(const Shell& shell, const std::string& row) {
  const std::size_t start = row.rfind("| `stones ");
  if (start == std::string::npos || !row.ends_with("` |")) return;
  const std::string command = row.substr(start + 3, row.size() - start - 6);
  check_status(command, shell.run(command));
}

/// Returns how many commands the block has.
int run_console_block(const Shell& shell, const std::string& block) {
  int commands = 0;
  for (std::size_t start = 0; start < block.size(); ++commands) {
    const std::size_t line_end = block.find('\n', start);
    const std::size_t next = std::min(block.find("\n$ ", line_end), block.size() - 1) + 1;
    const std::string command = block.substr(start + 2, line_end - start - 2);
    INFO(command);
    // Only the system's Python has the packages that setup.sh installs.
    const Outcome outcome =
        shell.run("exec 2>&1; python3() { /usr/bin/python3 \"$@\"; }\n" + command);
    const bool is_beyond_the_page = holds(outcome.out, "no GMP; the installed program");
    const std::string shown = block.substr(line_end + 1, next - line_end - 1);
    start = next;
    if (is_beyond_the_page) continue;
    CHECK(outcome.out == shown);
    check_status(command, outcome);
  }
  return commands;
}

void check_picture(const Shell& shell, const std::filesystem::path& page, const std::string& line) {
  const std::size_t start = line.find("](") + 2;
  const std::filesystem::path picture =
      page.parent_path() / line.substr(start, line.size() - 1 - start);
  CHECK_MESSAGE((shell.run("cat " + picture.filename().string()).out == read_file(picture)), line);
}

int run_page(const std::filesystem::path& page, const Shell& shell = Shell()) {
  INFO(page.string());
  std::istringstream lines(read_file(page));
  int commands = 0;
  std::string lead_in;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("```")) {
      if (line.starts_with("![")) check_picture(shell, page, line);
      run_last_cell(shell, line);
      if (!line.empty()) lead_in = line;
      continue;
    }
    std::string block;
    for (std::string inner; std::getline(lines, inner) && inner != "```";) {
      block.append(inner).append("\n");
    }
    if (line == "```console") {
      commands += run_console_block(shell, block);
    } else if (lead_in.ends_with("`:")) {
      lead_in.resize(lead_in.size() - 2);
      shell.write(lead_in.substr(lead_in.rfind('`') + 1), block);
    }
    lead_in.clear();
  }
  return commands;
}

TEST_CASE("every example prints what the docs show") {
  const Shell shared;
  CHECK(run_page(STONES_SOURCE_DIR "/docs/tutorial.md", shared) > 0);
  CHECK(run_page(STONES_SOURCE_DIR "/README.md", shared) > 0);
  int commands = 0;
  for (const auto& page : std::filesystem::directory_iterator(STONES_SOURCE_DIR "/docs")) {
    const std::filesystem::path name = page.path().filename();
    if (name.extension() == ".md" && name != "library.md" && name != "tutorial.md") {
      commands += run_page(page.path());
    }
  }
  CHECK(commands > 0);
}

// It needs an installed copy, so the packaging test runs it.
TEST_CASE("the library's example prints what its page shows" * doctest::skip()) {
  CHECK(run_page(STONES_SOURCE_DIR "/docs/library.md") > 0);
}

}  // namespace
}  // namespace stones::test
