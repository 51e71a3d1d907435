// The command `test`.
#include <doctest/doctest.h>

#include "shell.hpp"

namespace stones::test {
namespace {

/// With the coin 1 alone, each answer is the pile. `body` sees it as $n.
std::string trial(const std::string& body, const std::string& options = "--max 50") {
  return "stones test --moves 1 " + options + " -- bash -c 'read t; while read n; do " + body +
         "; done'";
}

void expect_failure(const std::string& script, const std::string& start, const std::string& input) {
  const Outcome outcome = Shell().run(script);
  INFO(script, "\n", outcome.out, outcome.err);
  CHECK(outcome.status == 1);
  CHECK(outcome.out.starts_with(start));
  CHECK(outcome.out.ends_with("the input:\n" + input));
}

TEST_CASE("a right solution passes, whatever it says on standard error") {
  const Outcome outcome = Shell().run(trial("echo $n; echo noise >&2; test $t -le 20 || exit 9"));
  CHECK((outcome.status == 0 && outcome.err.empty() &&
         holds(outcome.out, "every pile from 1 to 50")));
  CHECK(Shell().run("stones test --max 60 --path -- stones judge --path").status == 0);
  CHECK(Shell()
            .run("stones test --max 1e9 --moves 3,7 --impossible no -- stones judge --moves 3,7 "
                 "--impossible no")
            .status == 0);
}

TEST_CASE("the first failure is cut down to its pile, on any number of threads") {
  for (const std::string options : {"--threads 1", "--threads 8"}) {
    expect_failure(trial("echo $((n < 27 ? n : 1))", options),
                   "wrong answer for pile 27: expected 27, found 1; a best play: 1 1", "1\n27\n");
  }
  expect_failure("stones test -- stones judge --greedy",
                 "wrong answer for pile 10: expected 2, found 3; a best play: 1 9\n", "1\n10\n");
  expect_failure("stones test --single -- echo 1", "wrong answer for pile 3", "3\n");
  expect_failure(trial("echo $((t > 1 && n == 2 ? 0 : n))", "--max 3"), "wrong answer for pile 2",
                 "3\n1\n2\n3\n");
}

TEST_CASE("each way to fail is named") {
  expect_failure(trial("echo $n.0"), "malformed output for pile 1", "1\n1\n");
  expect_failure(trial("test $n != 33 || kill -KILL $$; echo $n"), "crash for pile 33", "1\n33\n");
  expect_failure(trial("echo $n; test $n != 33 || exit 7"), "exit status 7 for pile 33", "1\n33\n");
  expect_failure(trial("yes"), "endless output", "1\n1\n");
  expect_failure(trial("sleep 60", "--timeout 0.2"), "timeout", "1\n1\n");
  expect_error("stones test -- ./absent", 4, "cannot start ./absent");
  expect_error("stones test", 2, "COMMAND");
}

TEST_CASE("no process outlives the command, even if a signal ends it") {
  // The pipe to cat closes only when every process that holds descriptor 3 has ended.
  expect_output(
      "{ " + trial("sleep 600 & echo $n", "--max 3") + "; } 3>&1 >/dev/null | timeout 60 cat", "");
  expect_output(
      "{ stones test --timeout 600 -- sh -c 'sleep 600 & touch started; wait' &"
      "  until test -e started; do sleep 0.02; done; kill $!; } 3>&1 | timeout 60 cat",
      "");
}

}  // namespace
}  // namespace stones::test
