#include <doctest/doctest.h>

#include "shell.hpp"

namespace stones::test {
namespace {

TEST_CASE("words may come in any order, and a value may look like a command or an option") {
  expect_output("stones --csv solve 5", "n,moves\n5,2\n");
  expect_output("stones --names solve,b path 5 | grep -c solve", "1\n");
  expect_output("echo 1 5 >./-q; stones judge -- -q", "2\n");
  expect_output("stones solve 5 --moves 1 --moves 2 6", "-1\n4\n");
  expect_output("echo 1 1 | stones judge --moves 2 --impossible --csv", "--csv\n");
  expect_output("stones gen '[a,b]' ++ | wc -l", "21\n");
}

TEST_CASE("bad usage of check is the jury's fault") {
  expect_error("stones check only", 3, "OUTPUT");
  expect_error("stones check a b --nonsense", 3, "--nonsense");
}

TEST_CASE("a mistaken word gets the nearest right one") {
  expect_error("stones solve 5 --mvoes 1", 2, "'--moves'");
  expect_error("stones solve 5 --coins 1,2", 2, "'--moves'");
  expect_error("stones slove 5", 2, "'solve'");
  expect_error("stones frobenius", 2, "find last-impossible");
  expect_error("stones find frobenius", 2, "last-impossible");
  expect_error("stones find recrods", 2, "records");
  CHECK(Shell().run("stones solve 5 --moves 'two,%'").err.size() <= 160);
}

TEST_CASE("help has a command's examples, and points to the rest") {
  expect_output(
      "diff <(stones help path) <(stones path --help) && diff <(stones help) <(stones -h)", "");
  const std::string help = Shell().run("stones help gen").out;
  CHECK((holds(help, "Examples") && holds(help, "stones --help") && !holds(help, "--testset")));
}

TEST_CASE("a formula that may not mean what it says gets a note") {
  CHECK(holds(Shell().run("stones solve 4 --moves 2^k-7").err, "negative"));
  CHECK(holds(Shell().run("stones solve 4 --moves p^2").err, "prime"));
}

TEST_CASE("a lone player has a name only if given one") {
  CHECK_FALSE(holds(Shell().run("stones path 7 --moves 1,5").out, "Alice"));
  CHECK(holds(Shell().run("stones path 7 --moves 1,5 --names Alice").out, "Alice"));
  CHECK(holds(Shell().run("stones path 7 --moves 1,5 --csv").out, "Alice"));
}

TEST_CASE("every command that takes a question answers it") {
  const std::string coins = " --moves 5,3,2 ";
  expect_output("stones solve 5 1" + coins + "--length most", "2\n-1\n");
  expect_output("stones solve 9" + coins + "--ways --ordered --mod 1e9+7", "8\n");
  expect_output("echo 2 10 1 | stones judge" + coins + "--ways", "4\n0\n");
  expect_output("echo 1 9 | stones judge --moves 2^k --length 4 --path", "4 4 2 2 1\n");
  expect_output("stones table --min 9 --max 10 --csv --ways --length 3" + coins,
                "n,moves,plays\n9,3,2\n10,3,1\n");
  expect_output("stones path 10 --count --length 3.." + coins, "3\n");
  expect_output("stones find first-impossible --length 2 --min 4" + coins, "9\n");
  expect_output(
      "stones stats --max 6 --length most --csv" + coins + "| tail -n +2 | cut -d, -f1,2 | sort",
      "-1,1\n1,2\n2,2\n3,1\n");
  expect_output("stones find records --moves squares --greedy | tail -1", "9 42600227803223\n");
  expect_error("stones solve 5 --mod 7", 2, "--count");
  expect_error("stones solve 5 --greedy --ways", 2, "--greedy");
  expect_error("stones table --max 5 --why --length 2", 2, "--length");
  expect_error("stones gen --length 2", 2, "--length");
}

}  // namespace
}  // namespace stones::test
