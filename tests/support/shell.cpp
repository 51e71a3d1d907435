#include "shell.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace stones::test {

Shell::Shell() {
  std::string pattern = std::filesystem::temp_directory_path() / "stones-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
  std::filesystem::create_directory(folder_ / "work");
}

Shell::~Shell() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Outcome Shell::run(const std::string& script) const {
  // STONES_UNDER_TEST may name a folder with another `stones`, such as a wrapper for Wine.
  write("../script",
        "PATH=${STONES_UNDER_TEST:-'" STONES_BINARY_DIR "'}:$PATH\n" + script + "\nexit $?\n");
  // The timeout only keeps a hang from outliving the test.
  const std::string command = "cd '" + (folder_ / "work").string() +
                              "' && timeout 300 bash ../script </dev/null >../out 2>../err";
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), read_file(folder_ / "out"), read_file(folder_ / "err")};
}

void Shell::write(const std::string& name, std::string_view bytes) const {
  std::ofstream(folder_ / "work" / name, std::ios::binary) << bytes;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

void expect_output(const std::string& script, const std::string& out) {
  INFO(script);
  const Outcome outcome = Shell().run(script);
  CHECK(outcome.err == "");  // NOLINT(readability-container-size-empty): shows the text
  CHECK(outcome.out == out);
  CHECK(outcome.status == 0);
}

void expect_error(const std::string& script, int status, const std::string& cause,
                  const std::string& out) {
  const Outcome outcome = Shell().run(script);
  INFO(script, "\n", outcome.err);
  CHECK(outcome.status == status);
  CHECK(outcome.out == out);
  CHECK(outcome.err.starts_with("stones: "));
  CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
  CHECK(holds(outcome.err, cause));
}

}  // namespace stones::test
