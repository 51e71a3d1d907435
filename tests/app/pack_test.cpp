#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <sstream>

#include "reference.hpp"
#include "shell.hpp"

namespace stones::test {
namespace {

/// Compiles the package's programs, and prints whatever is amiss when they run on its data.
constexpr const char* try_package = R"(
  build() { c++ -std=c++11 -O1 -Wall -Werror -o "$1" "$2" || echo "cannot compile $2"; }
  build validate p/input_validators/validate.cpp; build right p/submissions/accepted/*.cpp
  build greedy p/submissions/wrong_answer/greedy.cpp
  defeated=no
  for test in p/data/*/*.in; do
    ./validate <$test; test $? = 42 || echo "invalid $test"
    ./right <$test | cmp -s - ${test%in}ans || echo "wrong on $test"
    ./greedy <$test >out; cmp -s out ${test%in}ans || defeated=yes
    stones judge --greedy $test "${rules[@]}" | cmp -s - out || echo "not greedy on $test"
  done
  test $defeated = yes || echo "greedy passes"
  cksum p/data/*/*.in | cut -d' ' -f1,2 | sort | uniq -d
  for spoil in 's/.*//' 's/^/0/' 's/$/ /' 's/$/\r/' '$s/$/\n/' '$s/.*/18446744073709551617/' '$s/^/-/' d; do
    sed "$spoil" p/data/sample/1.in | ./validate 2>/dev/null; test $? = 43 || echo "valid after $spoil"
  done)";

TEST_CASE("a package's validator and solutions compile, and agree with its data") {
  for (const std::string rules :
       {"", "--single --moves 1,7,10..20,40 --max-n 500",
        R"(--moves 4,7 --moves 3,squares --impossible 'N"O??/' --names 'A\,B??/' --min-n 0)",
        "--moves 25:2,10:3,1:4 --max-n 100", "--supply 1 --max-n 900",
        "--moves 3,7:2 --moves 5,[1..2]:3", "--moves [3*2^k]:2 --moves [5*3^k]:2,6",
        "--moves 3,7,10 --moves 4,9 --max-n 2^64-1", "--moves 25:2,10:3,7,3 --max-n 1e18"}) {
    expect_output("rules=(" + rules + "); stones pack p \"${rules[@]}\"" + try_package, "");
  }
}

TEST_CASE("the default package's tests reject the usual slips") {
  std::istringstream numbers(Shell().run("stones pack p; tail -qn +2 p/data/secret/*.in").out);
  Takes piles;
  for (Pile pile = 0; numbers >> pile;) piles.push_back(pile);
  const Reference right(Game(), 10000);
  const Reference alice_short(Game({Game().with_max_take(8191).moves(0), Game().moves(1)}), 10000);
  const Reference bob_short(Game({Game().moves(0), Game().with_max_take(6560).moves(1)}), 10000);
  const auto never_whole = [&](Pile pile) {
    return right.at(pile) == 1 ? Answer{2} : right.at(pile);
  };
  // With B(2) = 1, Alice takes a power of 2 and leaves 2.
  const auto wrong_base = [&](Pile pile) {
    return pile > 2 && Game().moves(0).contains(pile - 2) ? std::min(right.at(pile), Answer{2})
                                                          : right.at(pile);
  };
  for (const auto& slip : std::vector<std::function<Answer(Pile)>>{
           wrong_base, never_whole, [&](Pile pile) { return pile < 10000 ? right.at(pile) : 0; },
           [&](Pile pile) { return alice_short.at(pile); },
           [&](Pile pile) { return bob_short.at(pile); },
           [&](Pile pile) { return right.at(pile, 1); }}) {
    CHECK(std::any_of(piles.begin(), piles.end(),
                      [&](Pile pile) { return slip(pile) != right.at(pile); }));
  }
}

TEST_CASE("a package has the same bytes each time, and appears whole or not at all") {
  expect_output(
      "mkdir b; stones pack a; stones pack b/ --threads 1; diff -r a b; stones pack c --seed 2; ! "
      "diff -rq a c >/dev/null",
      "");
  expect_error("mkdir p; touch p/.x; stones pack p; s=$?; ls -A p; exit $s", 4, "holds something",
               ".x\n");
  expect_error("stones pack p --title $'a\\nb'", 2, "one line");
  expect_output(
      R"(stones pack p --title 'a: "b" \ #$'; head -qn1 p/problem.yaml p/problem_statement/*.tex)",
      "name: \"a: \\\"b\\\" \\\\ #$\"\n\\problemname{a: \\textquotedbl{}b\\textquotedbl{} "
      "\\textbackslash{} \\#\\$}\n");
}

TEST_CASE("a solution is left out where it would be wrong to include it") {
  const Outcome far = Shell().run(
      "stones pack p --max-n 1e12; ls p/submissions; stones pack q --moves 1,5,10; ls "
      "q/submissions");
  CHECK(far.out == "wrong_answer\naccepted\n");
  CHECK(holds(far.err, "no accepted solution"));
}

TEST_CASE("the tests defeat a solution with a wrong supply") {
  const std::string defeats =
      "defeats() { for test in p/data/secret/*.in; do"
      "  stones judge $test \"$@\" | cmp -s - ${test%in}ans || return 0; done; echo \"$*\"; };";
  expect_output(
      defeats + "stones pack p --supply 2; defeats; defeats --supply 1; defeats --supply 3", "");
  expect_output(defeats +
                    "stones pack p --moves 500:2,70:3,9:4,1; for set in 500:{1,3},70:3,9:4 "
                    "500:2,70:{2,4},9:4 500:2,70:3,9:{3,5}; do defeats --moves $set,1; done",
                "");
}

TEST_CASE("one test has the most piles at the largest size, and answers fit the format") {
  expect_output(
      "stones pack p --max-cases 5000; sort -n p/data/secret/*largest.in | sed -n '1p;2p;$p'",
      "5000\n9901\n10000\n");
  expect_output(
      "stones pack p --moves 1000 --max-cases 1e5 --impossible $(printf %0999d 0);"
      "find p -name '*.ans' -size +8192k; find p -name '*.ans' -size +7000k | wc -l",
      "2\n");
  expect_output(
      "stones pack p --single; cat p/data/secret/*.in | awk '$1 > 9900 && $1 < 10000' | sed 1d",
      "");
}

TEST_CASE("answers fit where smaller piles have the longest plays, or the problem is refused") {
  // The largest piles have short plays, but twenty just below 300000 take 11 MiB.
  expect_output(
      "stones pack p --moves 1,300000 --max-n 300020 --path; find p -name '*.ans' -size +8192k;"
      "find p -name '*.ans' -size +7000k | wc -l; cat p/.timelimit",
      "3\n3\n");
  expect_output(
      "stones pack p -q --moves 1,300000 --max-n 300020 --path --max-cases 5000 --at-most;"
      "find p -name '*.ans' -size +8192k; cat p/data/*/*.in | grep -cx -m1 299999",
      "1\n");
  expect_error(
      "stones pack p --moves 1e9 --min-n 9e14 --max-n 9e14 --path --single; s=$?; ls -A; exit $s",
      2, "pile 900000000000000 alone may take");
  expect_error("stones pack p --moves 1 --max-n 1e7 --path", 3, "lower --max-n");
}

TEST_CASE("the time limit follows the work, and the uuid the rules and bounds") {
  expect_output("stones pack p; stones pack q --moves squares --max-n 8e5; cat {p,q}/.timelimit",
                "1\n7\n");
  expect_output(
      "stones pack p; stones pack q --title Other --seed 2; stones pack r --max-n 99;"
      "grep -h uuid {p,q,r}/problem.yaml | uniq -c | awk '{print $1}'",
      "2\n1\n");
}

TEST_CASE("the statement has typeset mathematics") {
  const std::string tex = Shell()
                              .run(
                                  "stones pack p -q --moves '2^a*3^b' --max-n 1e6; stones pack q "
                                  "--moves 3,7,10; cat {p,q}/*/*.tex")
                              .out;
  for (const char* part : {R"($2^{a} \cdot 3^{b}$)", R"(($1$, $2$, $3$, $4$, \ldots))",
                           R"(\le 10^{6}$)", "$9=3+3+3$"}) {
    CHECK_MESSAGE(holds(tex, part), std::string(part));
  }
  CHECK_FALSE(holds(tex, "Alice"));
}

TEST_CASE("a folder that exists is filled in place") {
  expect_output(
      "mkdir p; before=$(stat -c %i p); stones pack p; test $before = $(stat -c %i p) && ls -A p | "
      "grep -c ^[.]",
      "1\n");
}

TEST_CASE("a signal leaves the folder empty") {
  expect_output(
      "mkdir p; stones pack p --moves squares --moves primes --supply 1 --max-n 1e5 &"
      "until compgen -G 'p/.stones*/data/sample/1.ans' >/dev/null; do sleep 0.01; done; kill $!; "
      "wait; ls -A p",
      "");
}

TEST_CASE("a package for another question has a solution that passes its own data") {
  const std::string try_other = R"(
    build() { c++ -std=c++11 -O1 -Wall -Werror -o "$1" "$2" || echo "cannot compile $2"; }
    build right p/submissions/accepted/*.cpp
    test -d p/output_validators && build validator p/output_validators/*.cpp
    for test in p/data/*/*.in; do
      ./right <$test >out; stones check $test out ${test%in}ans "${rules[@]}" >/dev/null || echo "wrong on $test"
      test -e validator || continue
      ./validator $test ${test%in}ans . <out; test $? = 42 || echo "rejected on $test"
      for spoil in '$d' '$s/$/ 1/' '$s/[0-9A-Z]*$/999/'; do
        sed "$spoil" out | ./validator $test ${test%in}ans .; test $? = 43 || echo "accepted after $spoil"
      done
    done)";
  for (const std::string rules :
       {"--moves 1,2,5:7 --ways", "--ways --ordered --mod 1e9+7 --min-n 0", "--count --max-n 300",
        "--moves 3,7,10..12 --moves 2,5 --length 2,5..7 --ways --ordered --at-most --max-n 90",
        "--moves 3,7 --possible YES --impossible NO", "--greedy --supply 2", "--path --max-n 2000",
        "--moves 4:2,9,20:3 --length most --at-least --path --impossible 'NO WAY' --max-n 200",
        "--supply 1 --length 4 --path --max-n 500",
        "--moves 3,8 --greedy --path --single --max-n 70"}) {
    INFO(rules);
    expect_output(
        fmt::format("rules=({}); stones pack p \"${{rules[@]}}\"; rules=({}){}", rules,
                    rules.substr(0, std::min(rules.find(" --max-n"), rules.find(" --min-n"))),
                    try_other),
        "");
  }
}

TEST_CASE("a package says only what holds of its data") {
  const Shell shell;
  const std::string pack = " --moves 3,9 --at-most --min-n 0 --max-n 30";
  CHECK(holds(shell.run("stones pack p" + pack + "; cat p/*/problem.txt").out, "no moves"));
  CHECK_FALSE(holds(shell.run("stones pack q --length 2" + pack + "; cat q/*/problem.txt").out,
                    "no moves"));
  CHECK(holds(shell.run("stones pack r --possible YES" + pack).err, "the same answer"));
}

TEST_CASE("a package for a count says what is counted, and its tests defeat the usual slips") {
  const Shell shell;
  const std::string statement =
      shell.run("stones pack p --moves 1..40 --ways --mod 1e9+7 --max-n 900; cat p/*/problem.txt")
          .out;
  for (const char* part : {"How many plays", "are the same play", "modulo 1000000007"}) {
    CHECK_MESSAGE(holds(statement, part), std::string(part));
  }
  CHECK_FALSE(holds(statement, "as few moves"));
  // The slips are small piles, though the first that overflow are not among the smallest.
  const std::string wrong =
      "cat p/data/secret/*slips.in | stones judge --moves 1..40 --ways | awk '{print length}' | "
      "xargs";
  CHECK(holds(shell.run(wrong).out, "10 "));
  expect_error("stones pack p --path --moves primes --max-n 1e9", 2, "too many");
}

#if defined(STONES_HAS_GMP)
TEST_CASE("counts past 64 bits are not packed") {
  const Outcome exact =
      Shell().run("stones pack q --moves 1,2 --ways --ordered --max-n 200; ls q/submissions");
  CHECK((exact.out.empty() && holds(exact.err, "--mod")));
}
#endif

}  // namespace
}  // namespace stones::test
