#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace stones::test {

struct Outcome {
  int status;  ///< 128 plus the signal, if one ended it.
  std::string out;
  std::string err;
};

/// Runs bash scripts in a folder of their own, with the program under test first on the PATH.
class Shell {
 public:
  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  [[nodiscard]] Outcome run(const std::string& script) const;

  void write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

std::string read_file(const std::filesystem::path& path);

/// Checks that the script succeeds and prints exactly `out`, and nothing on standard error.
void expect_output(const std::string& script, const std::string& out);

/// Checks that it prints `out`, then fails with one line that holds `cause`.
void expect_error(const std::string& script, int status, const std::string& cause,
                  const std::string& out = "");

inline bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace stones::test
