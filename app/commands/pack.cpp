#include <algorithm>
#include <filesystem>

#include "commands/commands.hpp"
#include "context.hpp"
#include "failure.hpp"
#include "package/problem.hpp"
#include "settings/test_options.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

namespace fs = std::filesystem;

fs::path require_free_folder(const std::string& name) {
  if (name.empty()) throw InputError("DIR is empty; give a folder's name");
  fs::path folder = fs::weakly_canonical(fs::absolute(platform::path_of(name)));
  if (!folder.has_filename()) folder = folder.parent_path();
  const auto refuse = [&](std::string_view why) {
    return Failure(Status::file, fmt::format("cannot write {}: {}; name a new folder",
                                             detail::escape(name), why));
  };
  if (!fs::is_directory(folder.parent_path())) throw refuse("the folder above it does not exist");
  if (!fs::exists(folder)) return folder;
  if (!fs::is_directory(folder) || !fs::is_empty(folder)) {
    throw refuse("it holds something already");
  }
  if (fs::equivalent(folder, ".")) {
    throw refuse("it is the current folder, which cannot be replaced");
  }
  return folder;
}

void write_folder(const fs::path& folder, const Files& files) {
  const StagedPath staged(folder);
  fs::create_directories(staged.path() / "submissions");
  for (const auto& [name, text] : files) {
    const fs::path path = staged.path() / name;
    fs::create_directories(path.parent_path());
    const int descriptor = platform::open(path, platform::Access::create);
    const bool written = descriptor >= 0 && platform::write(descriptor, text);
    const int reason = errno;
    if (descriptor >= 0) platform::close(descriptor);
    if (!written) throw std::system_error(reason, std::generic_category());
  }
  if (fs::exists(folder)) {
    fs::permissions(staged.path(), fs::status(folder).permissions());
    fs::remove(folder);  // It fails if something has been put there meanwhile.
  }
  staged.commit();
}

int run_pack(Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string& name = arguments.operands[0];
  const Problem problem{context.rules, read_test_plan(arguments),
                        read_line_of_text(arguments, "--title").value_or("Stones"),
                        read_impossible(arguments), arguments.number("--max-take")};
  fs::path folder;
  with_file_errors("write", name, [&] { folder = require_free_folder(name); });

  const Note note = context.console.note_taker();
  const Limits spare = context.share_memory();
  const std::vector<Test> tests = make_tests(problem, context.solver, spare);
  Files files{{".timelimit", "3\n"},
              {"input_validators/validate.cpp", fill_template("validate.cpp", bounds_of(problem))}};
  for (const Test& test : tests) {
    files["data/" + test.name + ".in"] = test.input;
    files["data/" + test.name + ".ans"] = test.answer;
  }
  const bool defeats_greedy =
      std::any_of(tests.begin(), tests.end(), [](const Test& test) { return test.defeats_greedy; });
  add_solutions(files, problem, context.solver, defeats_greedy, note);
  add_statement(files, problem, context.solver, tests[0]);

  // Writing is quick, so a signal can wait for it, and never finds half a folder.
  platform::without_signals(
      [&] { with_file_errors("write", name, [&] { write_folder(folder, files); }); });
  const std::u8string short_name = folder.filename().u8string();
  if (short_name.find_first_not_of(u8"abcdefghijklmnopqrstuvwxyz0123456789") !=
      std::u8string::npos) {
    note("judges want a folder whose name has only a-z and 0-9");
  }
  return 0;
}

}  // namespace

Command pack_command() {
  return {.name = "pack",
          .usage = "DIR",
          .summary = "Write a whole contest problem in the ICPC (Kattis) package format",
          .details =
              "It has a statement, tests with answers, a validator and solutions, and needs no\n"
              "stones to run. DIR must be new or empty, and appears whole or not at all.",
          .min_operands = 1,
          .max_operands = 1,
          .options = {{"--title", "TEXT", "The problem's name (default Stones)"},
                      {"--max-cases", "T", "The most piles in a test (default 20)"},
                      min_n_option,
                      max_n_option,
                      single_option,
                      impossible_option,
                      seed_option},
          .examples = {{"pack stones", "the contest's problem, ready for a judge"},
                       {"pack coins --moves 3,7,10 --single", "a problem of your own"}},
          .run = run_pack};
}

}  // namespace stones::app
