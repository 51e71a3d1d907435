#include <doctest/doctest.h>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "failure.hpp"
#include "output/output.hpp"
#include "platform/platform.hpp"
#include "shell.hpp"
#include "stones/stones.hpp"

#if defined(STONES_HAS_ISL)
#include <gmp.h>
#endif

namespace stones::test {
namespace {

TEST_CASE("--output replaces a file only on success, and keeps what it is") {
  expect_output(
      "echo old >f; chmod 640 f; ln -s f link; stones solve 5 -o link; cat f; stat -c %a f; ls -A",
      "2\n640\nf\nlink\n");
  expect_output("echo 5 >f; stones solve --input f -o f; cat f", "2\n");
  expect_output("mkfifo p; stones solve 5 -o p & cat p; wait; test -p p", "2\n");
  expect_output("echo old >f; stones solve 5 -o /dev/stdout >>f; cat f", "old\n2\n");
  expect_error("echo old >f; stones solve 5 x -o f; s=$?; cat f; ls -A; exit $s", 2, "'x'",
               "old\nf\n");
  expect_error("stones path 3 --moves 2 -o f; s=$?; ls -A; exit $s", 1, "no play");
}

TEST_CASE("a full disk is an error that leaves the old file") {
  expect_error("(ulimit -f 1; stones pack p); s=$?; ls -A; exit $s", 4, "cannot write p");
  expect_error("stones solve 5 >/dev/full", 4, "cannot write standard output: No space left");
  expect_error("stones table --max 1e15 -o /dev/full", 4, "cannot write /dev/full");
  expect_error(
      "echo old >f; (ulimit -f 8; stones table --max 1e6 -o f); s=$?; cat f; ls -A; exit $s", 4,
      "cannot write f", "old\nf\n");
}

TEST_CASE("a name that is not UTF-8 is refused") {
  expect_error("stones solve 5 --names $'\\xff,B'", 2, "UTF-8");
}

TEST_CASE("a directory or a missing file is an error") {
  expect_error("stones judge .", 4, "cannot read .: Is a directory");
  expect_error("stones solve 5 --moves @.", 4, "Is a directory");
  expect_error("stones solve 5 -o .", 4, "cannot write .: Is a directory");
  expect_error("stones solve --input $'no\\nne'", 4, "cannot read no\\x0ane");
  expect_error("stones solve 5 -o none/f", 4, "No such file");
}

TEST_CASE("a closed pipe ends the program quietly") {
  expect_output("trap '' PIPE; stones table --max 1e15 | head -1; echo ${PIPESTATUS[0]}",
                "1 1\n141\n");
  expect_output("stones stats --max 1e15 | true; echo ${PIPESTATUS[0]}", "141\n");
}

TEST_CASE("a signal removes the temporary file and ends the program") {
  for (const int signal : {SIGHUP, SIGTERM, SIGUSR1, SIGALRM}) {
    const Outcome outcome = Shell().run(R"(set -m; echo old >f
      stones table --max 1e15 --only 9 -o f &
      until test -s .stones-*; do sleep 0.01; done
      kill -)" + std::to_string(signal) +
                                        "  $!; wait $!; s=$?; cat f; ls -A; exit $s");
    CHECK(outcome.status == 128 + signal);
    CHECK(outcome.out == "old\nf\n");
  }
}

TEST_CASE("an ignored signal stays ignored") {
  const Outcome outcome = Shell().run(R"(stones table --max 1e15 --only 9 -o f &
    until test -s .stones-*; do sleep 0.01; done
    kill -INT $!; sleep 0.2; kill -TERM $!; wait $!)");
  CHECK(outcome.status == 128 + SIGTERM);
}

TEST_CASE("closed and shared descriptors damage nothing") {
  expect_error("echo old >f; stones solve -o f <&-; s=$?; cat f; exit $s", 4,
               "cannot read standard input", "old\n");
  expect_output("printf 'n\\n5\\n' | stones solve -o f 2>&-; cat f", "2\n");
  expect_error("stones solve 5 >&-", 4, "cannot write standard output");
  for (const std::string name : {"-", "/dev/stdin"}) {
    expect_error(
        "echo old >f; echo 1 | stones solve --moves @" + name + " -o f; s=$?; cat f; exit $s", 2,
        "named twice", "old\n");
  }
  expect_output("echo old >log; stones solve 5 -o /dev/fd/3 3>>log; cat log", "old\n2\n");
  expect_output("echo 1 5 >./-q; stones judge -- -q", "2\n");
}

// Only root can set this up.
TEST_CASE("--output keeps the group of another user's file" * doctest::skip(geteuid() != 0)) {
  expect_output(
      R"(chmod 755 ..; chmod 777 .; cp $(command -v stones) .; echo old >f; chown 1:2 f; chmod 664 f
    setpriv --reuid 3 --regid 3 --groups 2 ./stones solve 5 -o f; stat -c '%g %a' f; cat f)",
      "2 664\n2\n");
}

TEST_CASE("a search that does not fit leaves the pile to the table") {
  expect_output("seq 2 2 600000 >c; stones solve 100001 100002 --moves @c --max-memory 32M",
                "-1\n1\n");
}

TEST_CASE("repeats in a file cost no memory") {
  expect_output("yes 7 | head -3000000 | stones solve 14 --moves @- --max-memory 32M", "2\n");
}

TEST_CASE("what the program would hold beside the solver counts against the limit") {
  const std::string smooth = " --moves '2^a*3^b*5^c*7^d*101^f'";
  expect_output("stones solve 13 --max-memory 32M" + smooth, "2\n");
  expect_error("stones solve 13 --max-memory 32M" + smooth + smooth + smooth, 3, "too many moves");
  expect_output("stones pack p --max-cases 3e5 --max-memory 32M", "");
}

TEST_CASE("the tightest limit of the process's control groups counts") {
  const Shell shell;
  const Outcome made = shell.run(
      R"(mkdir -p {new,old}/proc/self new/sys/fs/cgroup/a/b old/sys/fs/cgroup/{memory,cpu}
    echo 0::/a/b >new/proc/self/cgroup; printf '4:memory:/gone\n3:cpuacct,cpu:/gone\n' >old/proc/self/cgroup; pwd | tr -d '\n'
    cd new/sys/fs/cgroup/a; echo 300 >memory.max; echo max >b/memory.max; echo max 100 >cpu.max; echo 150 100 >b/cpu.max
    cd - >/dev/null; cd old/sys/fs/cgroup; echo 700 >memory/memory.limit_in_bytes; mkdir cpu/gone
    echo 250 >cpu/cpu.cfs_quota_us; echo 100 >cpu/cpu.cfs_period_us; echo -1 >cpu/gone/cpu.cfs_quota_us)");
  const app::platform::Quota unified = app::platform::read_quota(made.out + "/new");
  CHECK((unified.memory == 300 && unified.cores == 2));
  shell.write("new/sys/fs/cgroup/a/b/memory.high", "200\n");
  CHECK(app::platform::read_quota(made.out + "/new").memory == 200);
  const app::platform::Quota split = app::platform::read_quota(made.out + "/old");
  CHECK((split.memory == 700 && split.cores == 3));
  shell.write("old/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  const app::platform::Quota lifted = app::platform::read_quota(made.out + "/old");
  CHECK((lifted.memory == 700 && !lifted.cores));
}

TEST_CASE("an endless line is refused") {
  expect_error("yes 1 | tr -d '\\n' | stones solve", 2, "longer than 4096 bytes");
  expect_error("yes 1 | tr -d '\\n' | stones judge --strict", 2, "too large");
  expect_error("stones judge /dev/zero", 2, "not text");
  expect_error("yes word | tr '\\n' ' ' | stones solve", 2, "line 1: 'word word");
  expect_error("yes word | stones solve", 2, "not a number");
  expect_error("seq 1e9 | stones solve 5 --moves @- --max-memory 32M", 3, "raise --max-memory");
}

// Sanitizers reserve terabytes of address space.
TEST_CASE("an address-space cap is a limit, not a crash" *
          doctest::skip(!std::string_view(STONES_SANITIZE).empty())) {
  expect_error("ulimit -v 60000; stones stats --max 2e8 --moves 2^k --moves k^9", 3,
               "out of memory");
  expect_output("ulimit -v 60000; stones solve 2^64-1 2^64-2 --threads 64", "18\n19\n");
}

#if defined(STONES_HAS_ISL)
/// In a child process, writes an answer and a half to `file` or standard output, and then lets
/// GMP's allocation fail after so many calls. Returns the exit status.
int status_when_gmp_fails(const std::string& folder, const std::optional<std::string>& file,
                          int calls) {
  static void* (*allocate)(std::size_t) = nullptr;
  static int calls_left = 0;
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child != 0) {
    int state = 0;
    waitpid(child, &state, 0);
    return WIFEXITED(state) ? WEXITSTATUS(state) : -1;
  }
  if (chdir(folder.c_str()) != 0 || std::freopen("out", "w", stdout) == nullptr ||
      std::freopen("err", "w", stderr) == nullptr) {
    _exit(1);
  }
  app::Console console(true);
  app::Output output(file, console);
  app::exit_if_gmp_lacks_memory(
      output, [](const app::Failure& failure) { app::print_message(failure.what()); });
  mp_get_memory_functions(&allocate, nullptr, nullptr);
  calls_left = calls;
  const auto fail_at_last = [](std::size_t size) {
    return allocate(calls_left-- == 0 ? std::size_t{1} << 62 : size);
  };
  mp_set_memory_functions(fail_at_last, nullptr, nullptr);
  output.write("2\n1");
  const Game game({MoveSet::parse("1000000295,1000000433,1000000613")});
  std::ignore = Solver(game).fewest_moves(17416350254661544701U);
  _exit(0);
}

// A sanitizer ends the process at so large an allocation.
TEST_CASE("GMP's want of memory ends the process as a limit does, however deep in isl" *
          doctest::skip(!std::string_view(STONES_SANITIZE).empty())) {
  for (int calls = 0; calls < 3000; calls += 1 + calls) {
    const Shell shell;
    const std::string folder = shell.run("echo old >f; printf %s \"$PWD\"").out;
    CHECK(status_when_gmp_fails(folder, std::nullopt, calls) == 3);
    CHECK(shell.run("cat out; cut -d: -f2 err").out == "2\n out of memory\n");
    CHECK(status_when_gmp_fails(folder, "f", calls) == 3);
    CHECK(shell.run("cat f f.part1; grep -c 'is in f.part1$' err; ls -A | xargs").out ==
          "old\n2\n1\nerr f f.part1 out\n");
  }
}
#endif

TEST_CASE("answers appear before the program waits for more") {
  expect_output(R"(coproc stones judge
    exec 3<&"${COPROC[0]}" 4>&"${COPROC[1]}"
    printf '2\r5\r' >&4; read -r first <&3; echo 37 >&4; read -r second <&3; echo "$first $second")",
                "2 3\n");
  expect_output(R"(coproc stones solve
    echo 5 >&"${COPROC[1]}"; read -r answer <&"${COPROC[0]}"; echo "$answer")",
                "2\n");
}

TEST_CASE("at a terminal, judge ends after its last pile, and long work shows progress") {
  // The pipe stays open, so the terminal never sees an end of input.
  const std::string terminal = "mkfifo keys; exec 3<>keys; ";
  const Outcome typed = Shell().run(
      terminal +
      "echo 1 5 >&3; script -qec 'stones judge >out' /dev/null <keys >/dev/null; cat out");
  CHECK(typed.out == "2\n");
  const std::string slow =
      terminal + "export TERM=xterm; script -qec 'stones stats --max 1e15 --time-limit 2 ";
  CHECK(holds(Shell().run(slow + "' /dev/null <keys").out, "% done, about"));
  const Outcome dumb = Shell().run(
      terminal +
      "TERM=dumb script -qec 'stones stats --max 1e15 --time-limit 1.5' /dev/null <keys");
  CHECK(holds(dumb.out, "the time limit ran out"));
  CHECK_FALSE(holds(dumb.out, "\x1B"));
  CHECK(holds(Shell()
                  .run(terminal + "TERM=xterm script -qec 'timeout 2 stones gen --bases 3,5,7 "
                                  "--max-n 1e18' /dev/null <keys")
                  .out,
              " left"));
  CHECK(Shell().run(slow + "-q' /dev/null <keys").out.starts_with("stones: the time limit"));
}

TEST_CASE("a file that is replaced keeps its ACL") {
  const Shell shell;
  if (shell.run("touch f; chmod 600 f; setfacl -m u:12345:rw f").status != 0) {
    MESSAGE("skipped: there are no ACLs here");
    return;
  }
  CHECK(
      shell.run("getfacl f >before; stones solve 5 -o f; getfacl f | diff before - && cat f").out ==
      "2\n");
}

TEST_CASE("in a container, a signal ends process 1, and mounts are filled or refused") {
  const std::string contained = "unshare --user --map-root-user --mount --pid --fork ";
  if (Shell().run(contained + "mount -t tmpfs none .").status != 0 ||
      !std::string_view(STONES_SANITIZE).empty()) {
    MESSAGE("skipped: it needs namespaces, and no sanitizer");
    return;
  }
  expect_output(
      contained + "bash -c 'mkdir p; mount -t tmpfs none p; stones pack p; ls p/problem.yaml'",
      "p/problem.yaml\n");
  expect_error(contained + "bash -c 'echo old >f; touch g; mount --bind f g; stones solve 5 -o g'",
               4, "mount point");
  expect_output(contained +
                    "stones stats --max 1e13 -o f & until compgen -G '.stones*' >/dev/null; do "
                    "sleep 0.01; done;"
                    "kill $(cat /proc/$!/task/*/children); wait $!; echo $?; ls -A | grep -c "
                    "'^.stones-' || :",
                "143\n0\n");
}

}  // namespace
}  // namespace stones::test
