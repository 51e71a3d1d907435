// What a run prints and keeps when a limit or Ctrl-C stops it.
#include <doctest/doctest.h>

#include <csignal>

#include "shell.hpp"

namespace stones::test {
namespace {

/// Sets `min` to the advice in the file `err`.
const std::string read_advice = R"(min=$(grep -o 'go on with --min .*' err | cut -d' ' -f5); )";

TEST_CASE("a stop keeps the output beside the file, and never in place of another") {
  const Outcome outcome = Shell().run(R"(echo old >hits
    for run in 1 2; do stones table --min 3850 --max 1e15 --only 8 --time-limit 1 -o hits; echo $?; done
    ls -A; head -qn1 hits*)");
  CHECK(outcome.out == "3\n3\nhits\nhits.part1\nhits.part2\nold\n3850\n3850\n");
  CHECK(holds(outcome.err, "the output so far is in hits.part1; for the rest, go on with --min "));
  expect_error("stones solve 5 2^64-3 --moves k^5 --time-limit 0.2 -o f; s=$?; cat f*; exit $s", 3,
               "is in f.part1", "5\n");
}

/// Stops a table, follows the advice, and compares the two parts with an unbroken run.
void expect_parts_to_join(const std::string& table, const std::string& stop) {
  INFO(table, stop);
  expect_output("set -m; { " + table + "--max 1e15 -o f 2>err" + stop + "wait; } 2>/dev/null; " +
                    read_advice +
                    "test -n \"$min\" || { grep -c 'time limit' err; exit; }; { cat f.part1; " +
                    table + "--min $min --max $min+99 | grep -v ^n; } | cmp - <(" + table +
                    "--max $min+99) && echo 1",
                "1\n");
}

TEST_CASE("the rows before a stop and those after its advice are those of one run") {
  for (const std::string table :
       {"stones table --only 2.. --moves 0.5,1.25,7 ", "stones table --moves 0.125,1.5 ",
        "stones table --moves 2,3,5 --ways --mod 7 ", "stones table --why --csv ",
        "stones table --only 9,-1 --moves 2*2^k --moves 2*3^k "}) {
    expect_parts_to_join(table, " --time-limit 0.05 & ");
    expect_parts_to_join(table, " & until test -s .stones-*; do sleep 0.01; done; kill -INT $!; ");
  }
}

TEST_CASE("where the rest of a range does not stand alone, a stop does not say that it does") {
  for (const std::string command :
       {"stats --max 1e15", "find records",
        "find last-impossible --moves squares --moves cubes --supply 1"}) {
    const Outcome outcome = Shell().run("stones " + command + " --time-limit 0.5");
    INFO(outcome.err);
    CHECK(outcome.status == 3);
    CHECK(holds(outcome.err, "raise --time-limit"));
    CHECK_FALSE(holds(outcome.err, "--min"));
  }
}

TEST_CASE("Ctrl-C says how far a range has got") {
  const Outcome outcome = Shell().run(R"(set -m; stones find records >out &
    until grep -q '^12 ' out; do sleep 0.01; done
    kill -INT $!; wait $!)");
  CHECK(outcome.status == 128 + SIGINT);
  CHECK(holds(outcome.err, "interrupted; looked as far as pile "));
}

TEST_CASE("Ctrl-C keeps what any list of answers or plays has written for a file") {
  for (const std::string command :
       {"solve < <(yes 1e15+7)", "path 1000 --moves k --all --length any", "solve <>pipe"}) {
    const Outcome outcome = Shell().run("mkfifo pipe; echo 37 >pipe & set -m; stones " + command +
                                        R"( -o f &
      until test -s .stones-*; do sleep 0.01; done
      kill -INT $!; wait $!; status=$?; test -s f.part1 && exit $status)");
    INFO(command, outcome.err);
    CHECK(outcome.status == 128 + SIGINT);
    CHECK(holds(outcome.err, "interrupted; the output so far is in f.part1"));
  }
}

TEST_CASE("a stop names piles in the user's units") {
  expect_error("stones find first-possible --min 184467440737095516.15 --moves 0.02", 3,
               "above 184467440737095516.15;");
  expect_error(
      "seq -f 0.%02g 99 >c; seq 1000 >>c; stones solve 1e12 --moves @c --supply 1e15 --ways "
      "--ordered",
      3, "pile 1000000000000.00 is out of reach");
}

TEST_CASE("a count that is beyond every limit is refused with what is within reach") {
  // Without a time limit, each of these would otherwise go on for ever.
  for (const std::string question :
       {"solve 1e18 --moves k --ways", "table --min 1e12 --max 1e12+1 --moves k --ways",
        "solve 1e18 --ways", "solve 1e18 --moves k --supply 1 --ways --mod 7",
        "solve 1e18 --moves 1,2 --ways --ordered", "path 1e18 --moves primes --ways --length 3"}) {
    expect_error("stones " + question + " --time-limit 0", 3, "piles up to about ");
  }
  expect_output("stones solve 1e18 --moves 1e17,2e17,3e17+1 --ways", "6\n");
  expect_output(
      R"(reach=$(stones solve 1e18 --moves k --ways --mod 7 --time-limit 0.5 2>&1 | grep -o 'about [0-9]*')
    test ${reach#about } -gt 1000 && stones solve ${reach#about } --moves k --ways --mod 7 | grep -c '^[0-6]$')",
      "1\n");
}

}  // namespace
}  // namespace stones::test
