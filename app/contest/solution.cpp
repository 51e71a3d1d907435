#include "contest/solution.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <sstream>

#include "failure.hpp"
#include "input/input_file.hpp"
#include "on_exit.hpp"
#include "output/console.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

std::string word_for_path(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// Words in capitals stand for paths.
struct Language {
  std::string_view endings;
  std::string_view run;
  std::string_view compiler{};
  const char* variable = "";  ///< Names another compiler.
  std::string_view flags{};
};

/// -O2 would turn an endless recursion into an endless loop, and its crash into a timeout. Without
/// warnings, the first lines that a compiler prints are those of the first error.
constexpr std::string_view c_flags =
    "-O2 -fno-optimize-sibling-calls -DONLINE_JUDGE -w -o PROGRAM SOURCE -lm";

constexpr std::array<Language, 5> languages{{
    {".cpp .cc .cxx .c++", "PROGRAM", "c++", "CXX", c_flags},
    {".c", "PROGRAM", "cc", "CC", c_flags},
    {".rs", "PROGRAM", "rustc", "RUSTC",
     "-O --edition=2021 --crate-name=solution -Awarnings -o PROGRAM SOURCE"},
    {".java", "java -Xss256m -XX:+UseSerialGC -DONLINE_JUDGE=true -cp FOLDER CLASS", "javac",
     "JAVAC", "-nowarn -encoding UTF-8 -d FOLDER SOURCE"},
    {".py", "python3 SCRIPT"},
}};

std::vector<std::string> words_of(std::string_view text,
                                  const std::map<std::string, std::string>& places = {}) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> words;
  for (std::string word; stream >> word;) {
    words.push_back(places.contains(word) ? places.at(word) : word);
  }
  return words;
}

std::vector<std::string> compiler_for(const Language& language,
                                      const std::map<std::string, std::string>& places) {
  const char* const chosen = std::getenv(language.variable);  // NOLINT(concurrency-mt-unsafe)
  std::vector<std::string> words = words_of(chosen != nullptr ? chosen : "");
  if (words.empty()) words.emplace_back(language.compiler);
  const auto is_standard = [](const std::string& word) { return word.starts_with("-std="); };
  if (language.compiler == "c++" && std::none_of(words.begin(), words.end(), is_standard)) {
    words.emplace_back("-std=gnu++20");
  }
  if (language.flags == c_flags) {
    for (const std::string& flag : platform::flags_for_stack()) words.push_back(flag);
  }
  for (const std::string& flag : words_of(language.flags, places)) words.push_back(flag);
  return words;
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

void compile(const std::string& source, const std::vector<std::string>& compiler) {
  constexpr std::size_t most_shown_lines = 20;
  const std::atomic<bool> never = false;
  const platform::Run built = start(compiler, "", {std::chrono::minutes(5), 1 << 20, never});
  if (built.end == platform::Run::End::exited && built.status == 0) return;
  std::vector<std::string> lines = shown_lines(built.errors + built.output);
  lines.resize(std::min(lines.size(), most_shown_lines));
  for (const std::string& line : lines) platform::write(platform::standard_error, line + '\n');
  throw Failure(Status::file, source + " does not compile with " + compiler[0]);
}

/// Whether it is a file that the system would not start.
bool is_plain_file(const std::string& name) {
  std::error_code ignored;
  const std::filesystem::file_status status =
      std::filesystem::status(platform::path_of(name), ignored);
  return is_regular_file(status) && (status.permissions() & std::filesystem::perms::owner_exec) ==
                                        std::filesystem::perms::none;
}

}  // namespace

Solution::Solution(std::vector<std::string> command) : command_(std::move(command)) {
  const std::string name = command_[0];
  const auto language = std::find_if(languages.begin(), languages.end(), [&](const Language& one) {
    const std::vector<std::string> endings = words_of(one.endings);
    return std::any_of(endings.begin(), endings.end(),
                       [&](auto& ending) { return name.ends_with(ending); });
  });
  if (language == languages.end()) {
    if (command_.size() > 1 || !is_plain_file(name)) return;
    throw Failure(Status::file, "cannot start " + name +
                                    ": it is no program, and no C, C++, Java, Python or Rust file; "
                                    "give the command that runs it after --");
  }
  if (command_.size() > 1) {
    if (language->compiler.empty() && !is_plain_file(name)) return;
    throw InputError(detail::quote(command_[1]) + " follows the source file " +
                     detail::quote(name) +
                     "; test takes one file, or after -- a command that runs a program");
  }
  const InputFile must_be_readable(name);
  std::map<std::string, std::string> places;
  std::filesystem::path folder;
  with_file_errors("make a folder for", name, [&] {
    // The runs start elsewhere, so these paths must be absolute.
    folder = folder_.emplace(absolute(std::filesystem::temp_directory_path()) / "stones").path();
    std::filesystem::create_directory(folder);
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
    places = {{"FOLDER", word_for_path(folder)},
              {"PROGRAM", word_for_path(folder / "solution.exe")},
              {"SOURCE", name.starts_with('-') ? "./" + name : name},
              {"SCRIPT", word_for_path(absolute(platform::path_of(name)))}};
  });
  platform::set_environment("ONLINE_JUDGE", "1");  // For the languages without macros.
  if (!language->compiler.empty()) {
    platform::remove_on_signal(folder / "solution.exe");
    compile(name, compiler_for(*language, places));
  }
  const std::filesystem::path own_class =
      platform::path_of(name).filename().replace_extension("class");
  places["CLASS"] = exists(folder / own_class) ? word_for_path(own_class.stem()) : "Main";
  command_ = words_of(language->run, places);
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
