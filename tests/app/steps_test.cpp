// Holds the work of many jobs to the figures in steps.txt. Steps are the same at every run, so this
// catches a slowdown without a clock.
#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "bags/method.hpp"
#include "games/game_answerer.hpp"
#include "shell.hpp"

namespace stones::test {
namespace {

/// The shell functions that the jobs use. Piles go through a file, since a pipe would cut them into
/// batches by chance. The numbers come from Park and Miller's generator, two of
/// whose values make a fraction.
constexpr const char* job_tools = R"(set -f
stones() { cat >piles; command stones "$@" --threads 1 --explain <piles >/dev/null; }
draw() {
  awk -v count="$1" -v low="$2" -v high="$3" -v state="${4:-1}" '
    function next_fraction() { state = state * 48271 % 2147483647; return state / 2147483647 }
    BEGIN { for (i = 0; i < count; ++i) {
      fraction = next_fraction(); fraction += next_fraction() / 2147483647
      printf "%.0f\n", low + fraction * (high - low) } }'
}
priced() { paste -d@ <(draw "$1" "$2" "$3") <(draw "$1" "$2" "$3" 7); }
signed() { draw "$@" | sed '1~4s/^/-/'; }
)";

struct Work {
  double steps = 0;
  double bytes = 0;
};

/// Adds the methods that answered something to `used`.
Work work_of(const std::string& job, std::set<std::string>& used) {
  const Outcome outcome = Shell().run(job_tools + job);
  REQUIRE_MESSAGE(outcome.status <= 1, job, "\n", outcome.err);
  Work work;
  std::istringstream lines(outcome.err);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t start = line.find(": ") + 2;
    const std::size_t end = line.find(": ", start);
    const std::string name = line.substr(start, end - start);
    if (name == "memory") work.bytes = std::stod(line.substr(end + 2));
    if (!holds(line, " step")) continue;
    work.steps += std::stod(line.substr(line.rfind(", ") + 2));
    if (!holds(line, ": 0 piles")) used.insert(name);
  }
  return work;
}

/// Within a quarter, either way. A change below `trifle` does not count.
bool is_near(double figure, double recorded, double trifle) {
  return std::max(figure, recorded) <= 1.25 * std::min(figure, recorded) + trifle;
}

TEST_CASE("every job takes the steps and the memory that are recorded") {
  const std::string path = STONES_SOURCE_DIR "/tests/app/steps.txt";
  const bool records = std::getenv("STONES_RECORD") != nullptr;
  std::istringstream lines(read_file(path));
  std::ostringstream rewritten;
  std::set<std::string> used;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line[0] == '#') {
      rewritten << line << '\n';
      continue;
    }
    Work recorded;
    std::string job;
    std::istringstream fields(line);
    std::getline(fields >> recorded.steps >> recorded.bytes >> std::ws, job);
    const Work work = work_of(job, used);
    rewritten << static_cast<Count>(work.steps) << '\t' << static_cast<Count>(work.bytes) << '\t'
              << job << '\n';
    if (records) continue;
    INFO(job, ": ", work.steps, " steps and ", work.bytes, " bytes");
    CHECK(is_near(work.steps, recorded.steps, 10'000));
    CHECK(is_near(work.bytes, recorded.bytes, 100'000));
  }
  if (records) std::ofstream(path) << rewritten.str();

  const auto require_used = [&](std::string_view method) {
    CHECK_MESSAGE(used.contains(std::string(method)), method);
  };
  for (const auto& engine : detail::all_engines()) require_used(engine.name);
  for (const auto& method : detail::all_bag_methods()) require_used(method.name);
  for (const auto* const method : detail::all_count_methods()) require_used(method->name);
}

}  // namespace
}  // namespace stones::test
