#include "contest/solution.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include "failure.hpp"
#include "input/input_file.hpp"
#include "on_exit.hpp"
#include "output/console.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

std::string word_for_path(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

platform::Run start(const std::vector<std::string>& command, std::string_view input,
                    const platform::RunLimits& limits, const std::filesystem::path& folder = {}) {
  const std::string& name = command[0];
  try {
    return platform::run_program(command, input, limits, folder);
  } catch (const std::system_error& error) {
    const std::error_condition cause = error.code().default_error_condition();
    std::error_code ignored;
    if (cause != std::errc::no_such_file_or_directory ||
        !std::filesystem::is_regular_file(platform::path_of(name), ignored)) {
      throw Failure::of_file("start", name, cause.value());
    }
    throw Failure(Status::file,
                  "cannot start " + name +
                      (name.find('/') == std::string::npos
                           ? ": it is not on the PATH; for the file in this folder, write ./" + name
                           : ": the program that its first line names is missing"));
  }
}

}  // namespace

Solution::Solution(std::vector<std::string> command) : command_(std::move(command)) {
  const std::string name = command_[0];
  const bool is_python = name.ends_with(".py");
  if (command_.size() > 1 || !(is_python || name.ends_with(".cpp") || name.ends_with(".c"))) return;
  const InputFile must_be_readable(name);
  with_file_errors("make a folder for", name, [&] {
    // The runs start elsewhere, so these paths must be absolute.
    const std::filesystem::path& folder =
        folder_.emplace(absolute(std::filesystem::temp_directory_path()) / "stones").path();
    std::filesystem::create_directory(folder);
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
    command_ = {
        word_for_path(is_python ? absolute(platform::path_of(name)) : folder / "solution.exe")};
  });
  platform::set_environment("ONLINE_JUDGE", "1");  // Python has no macros.
  if (is_python) {
    command_.insert(command_.begin(), "python3");
  } else {
    compile(name.starts_with('-') ? "./" + name : name, name.ends_with(".c"));
  }
}

void Solution::compile(const std::string& source, bool is_c) {
  constexpr std::size_t most_shown_lines = 20;
  const char* const chosen = std::getenv(is_c ? "CC" : "CXX");  // NOLINT(concurrency-mt-unsafe)
  std::istringstream words(chosen != nullptr ? chosen : "");
  std::vector<std::string> compiler(std::istream_iterator<std::string>(words), {});
  if (compiler.empty()) compiler = {is_c ? "cc" : "c++"};
  const auto is_standard = [](const std::string& word) { return word.starts_with("-std="); };
  if (!is_c && std::none_of(compiler.begin(), compiler.end(), is_standard)) {
    compiler.emplace_back("-std=gnu++20");
  }

  platform::remove_on_signal(platform::path_of(command_[0]));
  for (const std::string& flag : platform::flags_for_stack()) compiler.push_back(flag);
  // -O2 would turn an endless recursion into an endless loop, and its crash into a timeout.
  compiler.insert(compiler.end(), {"-O2", "-fno-optimize-sibling-calls", "-DONLINE_JUDGE"});
  // Without warnings, the first lines are those of the first error.
  compiler.insert(compiler.end(), {"-w", "-o", command_[0], source, "-lm"});
  const std::atomic<bool> never = false;
  const platform::Run built = start(compiler, "", {std::chrono::minutes(5), 1 << 20, never});
  if (built.end == platform::Run::End::exited && built.status == 0) return;
  std::vector<std::string> lines = shown_lines(built.errors + built.output);
  lines.resize(std::min(lines.size(), most_shown_lines));
  for (const std::string& line : lines) platform::write(platform::standard_error, line + '\n');
  throw Failure(Status::file, source + " does not compile with " + compiler[0]);
}

platform::Run Solution::run(std::string_view input, const platform::RunLimits& limits) const {
  if (!folder_) return start(command_, input, limits);
  // Runs go on at once, and none may see another's files.
  const std::filesystem::path scratch = folder_->path() / std::to_string(++runs_);
  with_file_errors("make a folder for", command_.back(), [&] { create_directory(scratch); });
  const detail::OnExit remove_scratch([&] {
    std::error_code ignored;
    remove_all(scratch, ignored);
  });
  return start(command_, input, limits, scratch);
}

std::vector<std::string> shown_lines(std::string_view text) {
  constexpr std::size_t longest_shown_line = 200;
  std::vector<std::string> lines;
  while (!detail::trim(text).empty()) {
    std::string line(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.pop_back();
    std::replace(line.begin(), line.end(), '\t', ' ');
    lines.push_back(detail::escape(line, longest_shown_line));
  }
  return lines;
}

}  // namespace stones::app
