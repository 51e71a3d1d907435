// Tests whose input carries the takes: --layout.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <map>
#include <vector>

#include "shell.hpp"

namespace stones::test {
namespace {

constexpr const char* coins = " --layout count,pile/takes";
constexpr const char* knapsack = " --layout count,pile/take,cost --supply 1 --at-most --cost most";

/// Its arguments are a problem, and a slip to make or "none".
constexpr const char* solution = R"(#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using Long = long long;

int main(int, char** words) {
  const std::string problem = words[1], slip = words[2];
  const Long modulus = 1000000007, none = slip == "infinity" ? 2147483647 : 1000000000;
  int count, pile;
  std::cin >> count >> pile;
  std::vector<std::pair<int, Long>> items(count);
  for (auto& [take, cost] : items) {
    std::cin >> take;
    if (problem == "knapsack") std::cin >> cost;
  }
  if (problem == "books") for (auto& item : items) std::cin >> item.second;
  if (slip == "last") items.pop_back();
  std::vector<Long> best(pile + 1, problem == "fewest" ? none : 0);
  Long& answer = best[pile];
  if (problem == "fewest" && slip == "greedy") {
    std::sort(items.rbegin(), items.rend());
    answer = 0;
    for (auto [take, cost] : items) answer += pile / take, pile %= take;
    if (pile > 0) answer = -1;
  } else if (problem == "fewest") {
    best[0] = 0;
    for (auto [take, cost] : items) for (int at = take; at <= pile; ++at) {
      const int to = slip == "once" ? pile + take - at : at;
      best[to] = std::min<Long>(best[to], static_cast<int>(best[to - take] + 1));
    }
    if (answer == none && slip != "word") answer = -1;
  } else if (problem == "ways") {
    best[0] = 1;
    const auto add = [&](int at, int take) {
      if (take <= at) best[at] = 0ULL + best[at] + best[at - take];
      if (slip == "none" || slip == "orders") best[at] %= modulus;
    };
    if (slip == "orders") for (auto item : items) for (int at = 1; at <= pile; ++at) add(at, item.first);
    for (int at = 1; at <= pile && slip != "orders"; ++at) {
      for (auto item : items) add(at, item.first);
      if (slip == "int") best[at] = static_cast<int>(best[at]) % modulus;
    }
    if (slip == "late") answer %= modulus;
  } else if (slip == "greedy") {
    std::sort(items.begin(), items.end(), [](auto a, auto b) { return a.second * b.first > b.second * a.first; });
    for (auto [take, cost] : items) if (take <= pile) pile -= take, answer += cost;
  } else {
    for (auto [take, cost] : items) for (int at = take; at <= pile; ++at) {
      const int to = slip == "again" ? at : pile + take - at;
      const Long sum = best[to - take] + cost;
      best[to] = std::max(best[to], slip == "int" ? static_cast<int>(sum) : sum);
    }
  }
  std::cout << answer << '\n';
})";

TEST_CASE("judge reads the takes from the test, however its lines are broken") {
  const auto judged = [](const std::string& input, const std::string& options) {
    return "printf '" + input + "' | stones judge" + options;
  };
  expect_output(judged("3 11\\n1 5 7\\n", coins), "3\n");
  expect_output(judged("\\xEF\\xBB\\xBF3\\r\\n11\\t1 5\\r\\n\\r\\n7", coins), "3\n");
  expect_output(judged("3 9\\n2 3 5\\n", coins + std::string(" --ways --ordered --strict")), "8\n");
  expect_output(judged("2 2\\n1 1\\n", coins + std::string(" --ways")), "3\n");
  expect_output(judged("3 8\\n3 30\\n4 50\\n5 60\\n", knapsack), "90\n");
  expect_output(judged("2 1\\n0 5\\n2 9\\n", knapsack), "5\n");
  expect_output(judged("3\\n7 2 3 4\\n1 0\\n5 0\\n\\n6 1 3\\n2\\n",
                       " --layout 'cases/pile count takes/supplies'"),
                "-1\n-1\n2\n");
}

TEST_CASE("a bad test or layout is refused with its cause") {
  for (const auto& [input, options, cause] : std::vector<std::array<std::string, 3>>{
           {"3 8\\n3 30\\n4\\n5 60\\n", knapsack, "ends before cost 3 of 3; line 3 has too few"},
           {"3 11\\n1 5\\n", coins, "line 2: the input ends before take 3 of 3"},
           {"2 11\\n1 5 7\\n", coins, "after the last case; line 2 has too many"},
           {"1 8\\n3 30\\n4 50\\n", knapsack, "line 3: there are numbers after the last case"},
           {"1 5\\n70\\n", " --layout count,pile/takes=1..9", "line 2: take 70 is outside 1..9"},
           {"1 5\\n-7\\n", coins, "line 2: '-7' is negative; a test"},
           {"9999999999 5\\n", coins, "count 9999999999 is outside"},
           {"2 5\\n1\\n2\\n", coins + std::string(" --strict"), "line 2: '1' ends a line"},
           {"2 5\\n1  2\\n", coins + std::string(" --validate"), "line 2"},
           {"1 5\\n0\\n", coins + std::string(" --ways"), "no end"},
           {"", " --layout count,pile/coins", "unknown word 'coins'"},
           {"", " --layout pile/takes", "count must come before"},
           {"", " --layout count/takes", "no pile"},
           {"", " --layout count,pile/cases/takes", "cases must come first"},
           {"", " --layout count/pile,take", "no other word"},
           {"", " --layout count,pile/takes/takes", "twice"},
           {"", coins + std::string(" --cost most"), "needs costs"},
           {"", coins + std::string(" --moves 1"), "--layout"},
           {"", coins + std::string(" --path"), "--layout"}}) {
    expect_error(fmt::format("printf '{}' | stones judge{}", input, options), 2, cause);
  }
  expect_error(std::string("stones pack a") + coins, 2, "it is for judge");
  expect_error("stones gen --layout count=5,pile/takes=1..4", 2, "fewer different takes");
}

TEST_CASE("gen keeps to the layout and its bounds, and check accepts what judge prints") {
  for (const char* const kind : {"random", "edge", "hard", "mixed", "small"}) {
    for (const char* const layout :
         {"cases=9/count=2..5,pile=7..90/takes=3..7",
          "cases=9/pile=0..50,count=1..9/supply=0..2,take=1..9,cost=0..9"}) {
      expect_output(fmt::format("stones gen --kind {0} {1} >in; stones judge --strict {1} in >out;"
                                "stones gen --kind {0} {1} | cmp - in; stones check {1} in out",
                                kind, std::string("--layout ") + layout),
                    "accepted: 9 cases\n");
    }
  }
  expect_output(
      "stones gen --layout count=4,pile/takes=1..4 | tail -1 | tr ' ' '\\n' | sort | xargs",
      "1 2 3 4\n");
}

TEST_CASE("solutions of judges' problems get their verdict, a least case and their cause") {
  const Shell shell;
  shell.write("a.cpp", solution);
  REQUIRE(shell.run("c++ -std=c++17 -O1 a.cpp -o a").status == 0);
  const std::map<std::string, std::string> problems{
      {"fewest", coins},
      {"ways", coins + std::string(" --ways --ordered --mod 1e9+7")},
      {"books", " --layout count,pile/takes/costs --supply 1 --at-most --cost most"},
      {"knapsack", " --layout count,pile/take,cost=1..1e9 --supply 1 --at-most --cost most"}};
  const auto report_on = [&](const std::string& problem, const std::string& slip) {
    return shell
        .run(fmt::format("stones test --timeout 60 {} -- ./a {} {}", problems.at(problem), problem,
                         slip))
        .out;
  };
  for (const auto& problem : problems)
    CHECK(report_on(problem.first, "none").starts_with("passed"));
  for (const auto& [problem, slip, cause] : std::vector<std::array<std::string, 3>>{
           {"fewest", "greedy", "greedy"},
           {"fewest", "once", "only once"},
           {"fewest", "word", "other than -1"},
           {"fewest", "infinity", "largest int"},
           {"fewest", "last", ""},
           {"ways", "orders", "orders of the same takes as one"},
           {"ways", "exact", "leaves out the modulus"},
           {"ways", "late", "64 bits"},
           {"ways", "int", "32 bits"},
           {"books", "again", "again"},
           {"books", "greedy", "value for weight"},
           {"books", "last", ""},
           {"knapsack", "int", "32 bits"}}) {
    const std::string report = report_on(problem, slip);
    const std::string logged = fmt::format("{} {}\n{}", problem, slip, report);
    INFO(logged);
    CHECK((cause.empty() ? !holds(report, "likely cause") : holds(report, cause)));
    CHECK(std::stoi(report.substr(report.find("the input:\n") + 11)) <= 3);
  }
}

TEST_CASE("a solution that keeps something from an earlier case is shown two cases") {
  const Outcome outcome = Shell().run(
      "stones test --layout cases/count,pile/takes -- bash -c 'read t; while read n x; read a; do "
      "all+=\" $a\"; echo $(wc -w <<<$all) $x $all | stones judge --layout count,pile/takes; "
      "done'");
  CHECK(
      (holds(outcome.out, "left over from an earlier") && holds(outcome.out, "the input:\n2\n1 ")));
}

TEST_CASE("a solution that reads another form is pointed to --layout") {
  const Outcome outcome = Shell().run(std::string("stones test -- stones judge") + coins);
  CHECK((holds(outcome.out, "the input is a count, then so many piles") &&
         holds(outcome.out, "describe it with --layout")));
}

}  // namespace
}  // namespace stones::test
