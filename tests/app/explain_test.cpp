// Which method does the work of each headline job, as --explain tells it.
#include <doctest/doctest.h>

#include <sstream>

#include "shell.hpp"

namespace stones::test {
namespace {

std::string explain(const std::string& job) {
  const Outcome outcome =
      Shell().run("set -f; stones " + job + " --threads 1 --explain >/dev/null");
  REQUIRE(outcome.status == 0);
  return outcome.err;
}

/// Of the methods whose names have `kind` in them, the one that answered the most piles.
std::string winner_of(const std::string& explanation, const std::string& kind) {
  std::istringstream lines(explanation);
  std::string winner;
  unsigned long long most = 0;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t end = line.rfind(": ");
    const std::string name = line.substr(0, end).substr(std::string_view("stones: ").size());
    const unsigned long long piles = std::stoull(line.substr(end + 2));
    if (name == "memory" || !holds(name, kind) || piles <= most) continue;
    winner = name;
    most = piles;
  }
  return winner;
}

/// 0 if the method did not run.
unsigned long long steps_of(const std::string& explanation, const std::string& method) {
  const std::size_t at = explanation.find("piles, ", explanation.find(method + ": "));
  return at == std::string::npos ? 0 : std::stoull(explanation.substr(at + 7));
}

TEST_CASE("each headline job goes to its method, with the same steps at every run") {
  for (const auto& [job, method] : std::initializer_list<std::pair<std::string, std::string>>{
           {"table --max 1e4", "table"},
           {"solve 2^64-1", "two-three search"},
           {"solve 2^64-1 --bases 3,5", "digit search"},
           {"solve 1e15 --bases 100,101", "power search"},
           {"solve 1e18 --moves 1,5,10,25,100", "canonical"},
           {"solve 1e18+7 --moves squares", "general search"},
           {"solve 1e13+4 --moves cubes", "cubic search"},
           {"stats --max 3e7", "windows"},
           {"stats --min 1e18 --max 1e18+99999", "digit windows"},
           {"table --max 1e6 --moves squares", "layers"},
           {"stats --max 1e7 --moves primes", "layers"},
           {"table --max 1e7 --only 4.. --moves 'k*(3*k-1)/2'", "layers"},
           {"table --min 1.62e12 --max 1.62e12+1e8 --only 17..", "sieve"},
           {"table --max 1e12 --only 1..2", "listing"},
           {"table --max 1e5 --moves 3:1000,50:100,700:100", "knapsack"},
           {"solve 2^64-1 --moves 3,17,59,101,163,200 --ways", "count by halving"},
           {"solve 2^64-1 --moves 2^k --ways", "count by chain"},
           {"table --max 1e5 --moves 1,5,10,25,50 --ways", "count by knapsack"},
           {"solve 2^64-1 --moves 3,500 --ways --ordered --mod 1e9+7", "count by fraction"},
           {"table --max 1e5 --moves 1..1000 --ways --ordered --mod 1e9+7",
            "count by ordered table"},
           {"table --max 1e5 --moves k --ways --mod 1e9", "count by series"},
           {"table --max 1e5 --moves squares --length 4 --count", "count by series of lengths"},
           {"table --max 1e5 --moves k:1 --length 100 --count --mod 1e9+7", "count by boxes"},
           {"solve 1e7 --moves primes --length 2 --ways", "count by pairs"},
           {"stats --max 1e6 --greedy", "greedy ranges"},
           {"stats --max 1e5 --length most", "longest table"},
           {"stats --max 1e6 --length 20 --moves 342,551,1792", "fewest first"},
           {"stats --max 1e5 --length 4 --moves cubes:1", "length table"},
           {"table --max 1e5 --moves 1,5,10 --ways --length 3..", "count by difference"}}) {
    const std::string explanation = explain(job);
    INFO(explanation);
    CHECK(winner_of(explanation, method.starts_with("count") ? "count" : "") == method);
    CHECK(explain(job) == explanation);
  }
}

#if defined(STONES_HAS_ISL)
TEST_CASE("a few huge coins go to the integer program") {
  const std::string job = "solve 17416350254661544701 --moves 1000000295,1000000433,1000000613";
  const std::string explanation = explain(job);
  CHECK(winner_of(explanation, "") == "integer program");
  CHECK(explain(job) == explanation);
}
#endif

TEST_CASE("a short range far out builds no large layers") {
  // Layers up to this pile would take 1.7e8 steps and a gigabyte.
  CHECK(steps_of(explain("table --min 1e9 --max 1e9+2000 --moves fibonacci"), "layers") <
        20'000'000);
}

TEST_CASE("a hunt for few plays pays for them, not for the gaps between them") {
  const unsigned long long steps = steps_of(explain("table --only 1"), "listing");
  CHECK(steps > 0);
  CHECK(steps < 100'000);
}

TEST_CASE("a pause changes no step") {
  const std::string job = "find records --max 1e9";
  const Outcome paused = Shell().run("stones " + job + R"( --threads 1 --explain >/dev/null &
    sleep 0.02; kill -STOP $! 2>/dev/null; sleep 1; kill -CONT $! 2>/dev/null; wait $!)");
  CHECK(holds(paused.err, "sieve"));
  CHECK(paused.err == explain(job));
}

}  // namespace
}  // namespace stones::test
