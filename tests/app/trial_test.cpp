// The command `test`.
#include <doctest/doctest.h>
#include <fmt/format.h>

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
                 "2\n2\n3\n");
}

TEST_CASE("each way to fail is named") {
  expect_failure(trial("echo $n.0"), "malformed output for pile 1", "1\n1\n");
  expect_failure(trial("test $n != 33 || kill -KILL $$; echo $n"), "crash for pile 33", "1\n33\n");
  expect_failure(trial("echo $n; test $n != 33 || exit 7"), "exit status 7 for pile 33", "1\n33\n");
  expect_failure("stones test --moves 3 --possible YES --impossible NO --single -- echo No",
                 "malformed output for pile 1: expected NO, found 'No', which is neither", "1\n");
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

TEST_CASE("what leaves its process group is ended too") {
  expect_output(
      "{ stones test --timeout 0.2 -- sh -c 'timeout 600 sleep 600; true'; true; } 3>&1 >/dev/null "
      "| timeout 60 cat",
      "");
  expect_output(
      "{ stones test --timeout 600 -- sh -c 'timeout 600 setsid sh -c \"touch started; sleep "
      "600\"; true' &"
      "  until test -e started; do sleep 0.02; done; kill $!; } 3>&1 | timeout 60 cat",
      "");
}

TEST_CASE("a solution inherits no ignored signal") {
  const std::string ignores_none = "grep -q \"SigIgn:.0*$\" /proc/self/status && stones judge";
  CHECK(
      Shell().run("trap '' HUP USR1; stones test --max 3 -- sh -c '" + ignores_none + "'").status ==
      0);
}

TEST_CASE("a failure shows the end of the standard error, made safe") {
  const Outcome outcome = Shell().run(
      R"(stones test -- sh -c 'seq 5000 >&2; printf "\033[2J\tIndexError\n" >&2; exit 1')");
  CHECK(outcome.out.starts_with("exit status 1 for pile 1"));
  CHECK(holds(outcome.out, "standard error:\n  4992\n"));
  CHECK((holds(outcome.out, "IndexError\nassumed:") && !holds(outcome.out, "\033")));
}

TEST_CASE("a lone source file is compiled or interpreted") {
  const Shell shell;
  shell.write("deep.cpp", R"(#include <algorithm>
    #include <cstdio>
    int known[1000001];
    int fewest(int n) {
      volatile char frame[100] = {};
      if (n <= 0) return n == 0 ? 0 : 1 << 30;
      if (!known[n]) known[n] = 1 + std::min({fewest(n - 1), fewest(n - 3), fewest(n - 4)});
      return known[n] + frame[0];
    }
    int main() { int n; std::scanf("%d", &n); while (std::scanf("%d", &n) == 1) std::printf("%d\n", fewest(n)); })");
  // Its recursion needs over 100 MB of stack.
  CHECK(shell
            .run("ulimit -Ss 8192; mkdir t; TMPDIR=t stones test deep.cpp --moves 1,3,4 --max-n "
                 "1e6 --timeout 60 && rmdir t")
            .status == 0);
  shell.write("one.c",
              "#include <stdio.h>\nint main(void) { int class = 1; printf(\"%d\\n\", class); }");
  CHECK(shell.run("stones test one.c --single").out.starts_with("wrong answer for pile 3"));
  shell.write("bad.cpp", "int main() { return missing; }");
  const Outcome bad = shell.run("stones test bad.cpp");
  CHECK((bad.status == 4 && holds(bad.err, "missing") && holds(bad.err, "does not compile")));
  CHECK(holds(shell.run("CXX='false -x' stones test deep.cpp").err, "does not compile with false"));
  shell.write("python3", "#!/bin/sh\ntest -f \"$1\" && exec stones judge\n");
  CHECK(shell.run("chmod +x python3; touch mine.py; PATH=$PWD:$PATH stones test mine.py").status ==
        0);
  expect_error("touch mine; chmod +x mine; stones test mine", 4, "write ./mine");
  expect_error("touch a.go; stones test a.go", 4, "give the command that runs it");
  expect_error("touch a.cpp b.cpp; stones test a.cpp b.cpp", 2, "test takes one file");
  expect_error("stones test absent.cpp", 4, "absent.cpp");
}

TEST_CASE("each language's file is compiled and run, where its compiler is installed") {
  const Shell shell;
  shell.write("a.cc", "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n; }");
  shell.write("a b.rs", R"(fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    print!("{}", line);
  })");
  shell.write("mine.java", R"(class Main {
    static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
    public static void main(String[] words) {
      System.out.println(down(1000000) / 1000000 * new java.util.Scanner(System.in).nextInt());
    }
  })");
  for (const auto& [compiler, file] :
       {std::pair{"c++", "a.cc"}, {"rustc", "a b.rs"}, {"javac", "mine.java"}}) {
    if (shell.run(fmt::format("command -v {}", compiler)).status != 0) continue;
    const Outcome outcome =
        shell.run(fmt::format("stones test '{}' --moves 1 --single --max 2 --timeout 60", file));
    CHECK_MESSAGE(outcome.out == "passed: 2 piles in 2 runs, with every pile from 1 to 2\n",
                  outcome.err);
  }
}

TEST_CASE("a slow solution is shown its smallest slow pile, or that there is none") {
  const Outcome slow = Shell().run(trial("test $n -lt 27 || sleep 60; echo $n", "--timeout 0.5"));
  CHECK((slow.out.starts_with("timeout for pile 27") && holds(slow.out, "too slow alone")));
  const Outcome many = Shell().run(trial("test $t -lt 20 || sleep 60; echo $n", "--timeout 0.5"));
  CHECK(holds(many.out, "no pile that was tried is too slow alone"));
}

TEST_CASE("single piles are tried from the smallest, and then the edges and the hard ones") {
  const Outcome outcome =
      Shell().run("stones test --single --moves 1 -- sh -c 'read n; echo $((n == 10000 ? 0 : n))'");
  CHECK(outcome.out.starts_with("wrong answer for pile 10000"));
  CHECK(
      holds(Shell().run("stones test --single --moves 1 -- cat").out, "random piles up to 10000"));
}

TEST_CASE("a slip is named only if it gives every answer") {
  const auto cause_of = [](const std::string& asked, const std::string& answered) {
    const std::string out =
        Shell().run(fmt::format("stones test {} -- stones judge {}", asked, answered)).out;
    const std::size_t start = out.find("the likely cause: ");
    return start == out.npos ? "" : out.substr(start, out.find('\n', start) - start);
  };
  CHECK(holds(cause_of("", "--greedy"), "greedy"));
  CHECK(holds(cause_of("", "--first Bob"), "wrong player"));
  CHECK(holds(cause_of("--max 300", "--max-take 255"), "never takes 256"));
  CHECK(holds(cause_of("--moves 3,7", "--moves 3,7 --impossible NO"), "other than -1"));
  CHECK(holds(cause_of("--moves 3:9,7:9 --max 99", "--moves 3,7"), "again"));
  CHECK(
      holds(cause_of("--moves 3:9,7:9 --max 99", "--moves 3:8,7:9"), "supply of 8 for the take 3"));
  CHECK(holds(cause_of("--moves 1..3 --max 99 --ways --ordered",
                       "--moves 1..3 --ways --ordered --mod 2^32"),
              "32 bits"));
  CHECK(holds(cause_of("--moves 1..3 --max 99 --ways --ordered",
                       "--moves 1..3 --ways --ordered --mod 1e9+7"),
              "--mod 1000000007"));
  CHECK(cause_of("", "--bases 2,5").empty());
  CHECK(cause_of("--moves 5,7", "--moves 5,7 --at-most").empty());  // It has no one word for -1.
  CHECK(cause_of("--moves 1,3,4", "--moves 1,3,4,1000").empty());
  CHECK(cause_of("--moves 1,3,4 --max 6", "--moves 1,3,4 --greedy").empty());  // One pile agrees.
}

TEST_CASE("a file runs as on a judge, and leaves the caller's files alone") {
  const Shell shell;
  const std::string source = R"(#include <stdio.h>
    #include "answer.h"
    int main(void) {
    #ifndef ONLINE_JUDGE
      freopen("input.txt", "r", stdin);
    #endif
      if (!fopen("output.txt", "wx")) return 9;
      int n;
      for (scanf("%d", &n); scanf("%d", &n) == 1;) printf("%d\n", ANSWER);
    })";
  CHECK(shell.run("mkdir src t; echo mine >output.txt").status == 0);
  shell.write("src/a.c", source);
  shell.write("src/a.cpp", source);
  shell.write("src/answer.h", "#define ANSWER n\n");
  shell.write("src/a.py", R"(import os, sys
from answer import answer
if "ONLINE_JUDGE" not in os.environ: sys.stdin = open("input.txt")
open("output.txt", "x")
for n in sys.stdin.read().split()[1:]: print(answer(n))
)");
  shell.write("src/answer.py", "def answer(n): return n\n");
  const bool has_python = shell.run("command -v python3").status == 0;
  for (const std::string ending : {"c", "cpp", "py"}) {
    if (ending == "py" && !has_python) continue;
    const Outcome outcome = shell.run("TMPDIR=t stones test src/a." + ending +
                                      " --moves 1 --max 50 --timeout 60 | cut -d: -f1;"
                                      "cat output.txt; ls -A t");
    INFO(ending, outcome.err);
    CHECK(outcome.out == "passed\nmine\n");
  }
  CHECK(shell.run("stones test --max 3 -- sh -c 'test -f output.txt && stones judge'").status == 0);
}

TEST_CASE("a signal removes what a file has written, and follows no link") {
  const Shell shell;
  shell.write("a.c", R"(#include <stdlib.h>
    int main(void) { system("mkdir d; ln -s \"$KEPT\" d/link; touch d/f started; sleep 600"); })");
  CHECK(
      shell
          .run("mkdir t kept; touch kept/f; KEPT=$PWD/kept TMPDIR=t stones test a.c --timeout 600 &"
               "until compgen -G 't/.stones*/*/started' >/dev/null; do sleep 0.02; done;"
               "kill $!; wait; find t kept")
          .out == "t\nkept\nkept/f\n");
}

TEST_CASE("the stack is 256 MiB whatever the caller's, and an endless recursion is a crash") {
  for (const std::string own : {"8192", "$(ulimit -Hs)"}) {
    expect_output("ulimit -Ss " + own +
                      "; ulimit -Sc $(ulimit -Hc); stones test --max 1 -- sh -c 'echo $(ulimit -s) "
                      "$(ulimit -c) >limits' >/dev/null; cat limits",
                  "262144 0\n");
  }
  expect_failure(
      "echo 'int f(int n) { return f(n - 1) + 1; } int main(int n, char**) { return f(n); }' "
      ">a.cpp; stones test a.cpp --single --timeout 60",
      "crash for pile 1", "1\n");
  // Only the second look, which follows a short timeout, sees this crash.
  expect_failure(
      "stones test --single --max 1 --timeout 1.5 -- sh -c 'test -e seen && kill -SEGV $$; touch "
      "seen; sleep 600'",
      "crash for pile 1", "1\n");
}

TEST_CASE("one long run covers every pile, but only a test within the bounds fails a solution") {
  const Outcome outcome =
      Shell().run("stones test -- sh -c 'echo >>runs; exec stones judge' >/dev/null; wc -l <runs");
  CHECK(std::stoi(outcome.out) <= 40);
  CHECK(Shell().run("stones test --max 300 -- stones judge --strict").status == 0);
  expect_failure(trial("echo $((n == 777 ? 0 : n))", "--max 1000"), "wrong answer for pile 777",
                 "1\n777\n");
}

TEST_CASE("a crash that loses all the output is found by halving") {
  const Shell shell;
  const std::string script =
      "stones test -- sh -c 'echo >>runs; cat >$$; ! tail -n +2 $$ | grep -qx 9876 && stones judge "
      "<$$'";
  CHECK(shell.run(script).out.starts_with("exit status 1 for pile 9876"));
  CHECK(std::stoi(shell.run("wc -l <runs").out) <= 40);
}

TEST_CASE("other questions are tested as the usual one is") {
  for (const std::string question :
       {"--ways", "--length 3", "--possible YES --impossible NO", "--at-least --path"}) {
    const std::string script = fmt::format(
        "stones test --max 300 --moves 2,5,11 {0} -- stones judge --moves 2,5,11 {0}", question);
    CHECK(Shell().run(script).status == 0);
  }
  expect_failure(
      "stones test --moves 1,2,5 --ways -- stones judge --moves 1,2,5 --ways --ordered --mod 1e18",
      "wrong answer for pile 3: expected 2, found 3\n", "1\n3\n");
}

}  // namespace
}  // namespace stones::test
