#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "contest/generator.hpp"
#include "reference.hpp"
#include "shell.hpp"

namespace stones::test {
namespace {

using app::TestKind;

Takes generate(const app::TestPlan& plan, const Game& game = {}) {
  Takes numbers;
  Solver solver(game);
  Count cases = 0;
  app::generate_test(
      plan, game, {solver, {}, {}}, [&](Count count) { cases = count; },
      [&](Pile pile) { numbers.push_back(pile); });
  REQUIRE(cases == numbers.size());
  return numbers;
}

void expect_verdict(const std::string& output, const std::string& options, int status,
                    const std::string& line) {
  const Shell shell;
  shell.write("out", output);
  const Outcome outcome = shell.run("echo 2 10 37 >in; stones check in out " + options);
  CHECK(outcome.status == status);
  CHECK(outcome.out.substr(0, line.size()) == line);
}

TEST_CASE("default tests reject plausible wrong solutions") {
  const Reference right(Game(), 10000);
  const Reference no_turns(game_of({"2^k,3^k"}), 10000);
  const Reference without_ones(game_of({"2*2^k", "3*3^k"}), 10000);
  const Reference short_of_powers(Game().with_max_take(5000), 10000);
  const std::vector<std::function<Answer(Pile)>> solutions{
      [](Pile pile) { return plain_greedy(Game(), pile); },
      [&](Pile pile) { return right.at(pile, 1); },
      [&](Pile pile) { return no_turns.at(pile); },
      [&](Pile pile) { return without_ones.at(pile); },
      [&](Pile pile) { return short_of_powers.at(pile); },
      [&](Pile pile) { return pile < 10000 ? right.at(pile) : 0; }};
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Takes piles = generate({TestKind::mixed, 20, 10000, seed});
    for (const auto& solution : solutions) {
      CHECK(std::any_of(piles.begin(), piles.end(),
                        [&](Pile pile) { return solution(pile) != right.at(pile); }));
    }
    const Pile only = generate({TestKind::mixed, 1, 10000, seed})[0];
    CHECK(plain_greedy(Game(), only) != right.at(only));
  }
}

TEST_CASE("each kind of test has its piles") {
  const Reference reference(Game(), 10000);
  for (const Pile pile : generate({TestKind::hard, 20, 10000, 1})) {
    CHECK((reference.at(pile) == 8 || plain_greedy(Game(), pile) != reference.at(pile)));
  }
  const Takes edge = generate({TestKind::edge, 20, 10000, 1});
  const std::set<Pile> distinct(edge.begin(), edge.end());
  CHECK(distinct.size() == 20);
  for (const Pile pile : Takes{1, 10000, 8192, 8191, 8193}) CHECK(distinct.contains(pile));
  const Takes gaps =
      generate({TestKind::edge, 5, 10000, 1}, game_of({"1..2", "2"}).with_max_take(1));
  CHECK(std::count(gaps.begin(), gaps.end(), 1) == 1);
  const Takes rare = generate({TestKind::edge, 5, 1'000'000'000, 1}, game_of({"3,4"}));
  CHECK(std::any_of(rare.begin(), rare.end(), [](Pile pile) { return pile == 2 || pile == 5; }));
  CHECK(generate({TestKind::all, 1, 3, 1}) == Takes{1, 2, 3});
}

TEST_CASE("generated tests pass the validator, and a seed fixes their bytes") {
  expect_output(R"(for kind in random edge hard mixed; do
      for limits in '' '--max-n 1' '--max-cases 9000 --max-n 50' '--max-n 1e12' '--moves 7 --max-n 5'; do
        stones gen --kind $kind $limits | stones judge --strict $limits >/dev/null || echo failed
      done
    done)",
                "");
  // SplitMix64's first output for seed 0 is 0xE220A8397B1DCDAF.
  expect_output("stones gen --kind random --seed 0 --max-cases 1 --max-n 2^64-1",
                "1\n16294208416658607536\n");
}

// The checksums are of what release 1.0.0 writes.
TEST_CASE("each released kind of test keeps its bytes for a seed") {
  expect_output(R"(for kind in random edge hard mixed all; do
      for options in '' '--max-n 1e9 --seed 7' '--moves 3,4 --moves primes --max-n 500 --max-cases 50'; do
        test $kind = all && options=${options/1e9/99}
        stones gen --kind $kind $options | cksum | cut -d' ' -f1
      done | xargs
    done)",
                "1068609933 3168317382 1879573785\n4280377706 2200963115 3582889989\n"
                "3427294776 1660898394 2423860816\n1069964793 1908129502 258285021\n"
                "1359222165 2796211225 2456314820\n");
}

TEST_CASE("the checker gives testlib's verdicts") {
  expect_verdict("2\n3\n", "", 0, "accepted: 2 cases\n");
  expect_verdict("2 \r\n\r\n3", "", 0, "accepted");
  expect_verdict("3 3", "", 1,
                 "wrong answer: case 1, pile 10: expected 2, found 3; a best play: 1 9\n");
  expect_verdict("2 -1", "", 1, "wrong answer: case 2");
  expect_verdict("2 18446744073709551619", "", 1, "wrong answer");
  for (const std::string output :
       {"", "2", "2 3 4", "2 3e0", "2 03", "2 +3", "answers\n2 3", "2,3"}) {
    expect_verdict(output, "", 2, "malformed output: ");
  }
  expect_verdict("2 1 9\n3 2 27 8", "--path", 0, "accepted");
  expect_verdict("2 9 1", "--path", 1,
                 "wrong answer: case 1, pile 10: expected a legal take by Alice");
  expect_verdict("2 8 1", "--path", 1, "wrong answer: case 1, pile 10: expected an empty pile");
  expect_verdict("2 8 3", "--path", 1, "wrong answer");
  expect_verdict("2 1 18446744073709551625", "--path", 1, "wrong answer");
  expect_verdict("2 1", "--path", 2, "malformed");
  expect_output("echo 1 3 >in; echo -1 | stones check in - --path --moves 2", "accepted: 1 case\n");
}

TEST_CASE("the jury's faults outrank the contestant's") {
  const std::string files = "echo 2 10 37 >in; echo 9 9 >out; ";
  expect_error(files + "echo 2 4 >ans; stones check in out ans", 3,
               "ANSWER, ans, is wrong: case 2");
  expect_error(files + "echo 5 >>in; stones check in out", 3, "the input has 3");
  expect_error(files + "stones check missing out", 3, "cannot read missing");
  expect_error(files + "stones check in", 3, "OUTPUT is required");
  expect_error(files + "stones --bogus check in out", 3, "unknown option");
  expect_error(files + "stones check in out --bases 1", 3, "2 or more");
  expect_error(files + "echo 1 2^64-3 >in; stones check in out --moves k^5 --time-limit 0.1", 3,
               "out of reach");
}

TEST_CASE("gen follows the bounds and the layout") {
  expect_output(
      "stones gen --kind small --min-n 0 --max-cases 3 | xargs; stones gen --kind small --single "
      "--min-n 7",
      "3 0 1 2\n7\n");
  expect_output("stones gen --kind records --max-n 1e9 --max-cases 2 | xargs",
                "2 645414665 122719181\n");
  expect_output(R"(for kind in random edge hard mixed small records; do
      for limits in '--min-n 9990' '--min-n 0 --max-n 0' '--single --min-n 1e9 --max-n 1e9+5'; do
        stones gen --kind $kind $limits | stones judge --validate --testset t --group g $limits || echo failed
      done
    done)",
                "");
  expect_output(
      "for w in '' a b 'a b' a; do stones gen --kind random $w | cksum; done | sort -u | wc -l",
      "4\n");
  expect_error("stones gen --min-n 5 --max-n 4", 2, "above --max-n");
  expect_error("printf '1\\n4\\n' | stones judge --validate --min-n 5", 2, "set --min-n");
}

TEST_CASE("a word may stand for the impossible") {
  const std::string rules = " --single --moves 2 --impossible 'No way'";
  expect_output("echo 3 >in; stones judge in" + rules + " | tee out; stones check in out" + rules,
                "No way\naccepted: 1 case\n");
  for (const auto& [test, status] :
       std::vector<std::pair<std::string, int>>{{"3 >in; echo -1", 1},
                                                {"4 >in; echo No way", 1},
                                                {"3 >in; echo No", 2},
                                                {"3 >in; echo no way", 2}}) {
    const std::string script =
        std::string("echo ").append(test).append(" | stones check in -").append(rules);
    const bool agrees = Shell().run(script).status == status;
    CHECK_MESSAGE(agrees, script);
  }
}

// The forms are those of testlib 0.9.
TEST_CASE("the checker can be called as testlib's are") {
  const Shell shell;
  const auto check = [&](const std::string& output, const std::string& more) {
    const Outcome outcome = shell.run("echo 1 5 >in; echo 2 >ans; rm -f r; echo '" + output +
                                      "' >out; stones check --testlib in out ans " + more);
    CHECK(outcome.out.empty());
    return std::to_string(outcome.status) + " " + outcome.err + shell.run("cat r").out;
  };
  CHECK(check("2", "--testset tests --group 1") == "0 ok 1 case\n");
  CHECK(check("2", "r") == "0 ok 1 case\nSee file to check exit message\n1 case");
  CHECK(check("3", "").starts_with("1 wrong answer case 1"));
  CHECK(check("2", "--bogus").starts_with("3 FAIL unknown option"));
  CHECK(check("2", "r -APPES --bases 1").ends_with("</result>\n"));
  const std::string xml = check("<\u00E9", "r -appes");
  CHECK(xml.starts_with("2 wrong output format case 1"));
  CHECK(holds(
      xml,
      R"(<?xml version="1.0" encoding="windows-1251"?><result outcome = "presentation-error">case 1)"));
  CHECK(holds(xml, "'&lt;&#233;'"));
}

TEST_CASE("endless, binary or missing output gets a verdict") {
  for (const std::string check : {"stones check in /dev/zero", "yes 2 | stones check in -",
                                  "yes '' | stones check in -", "stones check in missing"}) {
    CHECK_MESSAGE(Shell().run("echo 1 5 >in; " + check).status == 2, check);
  }
}

TEST_CASE("output that a judge would not read is malformed, but the jury's may have a mark") {
  expect_verdict(std::string("\xEF\xBB\xBF") + "2\n3\n", "", 2,
                 "malformed output: case 1, pile 10: expected 2, found a byte order mark");
  for (const std::string code : {"UTF-16", "UTF-16LE", "UTF-16BE"}) {
    const Outcome outcome =
        Shell().run("echo 1 10 >in; echo 2 | iconv -t " + code + " | stones check in -");
    CHECK((outcome.status == 2 && holds(outcome.out, "UTF-16")));
  }
  expect_output(R"(echo 1 10 >in; printf '\357\273\2772\n' >ans; echo 2 | stones check in - ans)",
                "accepted: 1 case\n");
}

TEST_CASE("gen, judge and check agree on every question, and check tells it from its neighbour") {
  for (const auto& [question, neighbour] :
       std::initializer_list<std::pair<std::string, std::string>>{
           {"--ways", "--ways --ordered --mod 1e18"},
           {"--count --ordered --mod 97", "--count --mod 97"},
           {"--length 3", "--length 0..3"},
           {"--length most --path", "--path"},
           {"--greedy --path", "--path"},
           {"--at-least --path", "--at-most --path"},
           {"--at-most --ways", "--ways"},
           {"--possible YES --impossible 'NO WAY'",
            "--possible YES --impossible 'NO WAY' --greedy"},
           {"--possible YES --at-least --length 2", "--possible YES --length 2"}}) {
    expect_output(
        fmt::format(
            "set -- --moves 3,7,10 {};"
            "stones gen --moves 3,7,10 --max 60 --kind all >in;"
            "stones judge in \"$@\" | stones check in - \"$@\";"
            "stones judge in --moves 3,7,10 {} | stones check in - \"$@\" >/dev/null; echo $?",
            question, neighbour),
        "accepted: 60 cases\n1\n");
  }
  expect_output("stones gen --moves 3,7 --length 2 --kind edge --max-cases 3 | wc -l", "4\n");
  expect_output("echo 2 3 4 | stones judge --moves 3 --possible YES --impossible NO", "YES\nNO\n");
  expect_error("echo 1 3 | stones judge --possible YES --ways", 2, "--possible");
  expect_error("stones gen --moves 3@0.5", 2, "no decimal costs");
  expect_error("stones gen --moves 3@1,5@2 --cost most --at-least", 2, "no greatest cost");
  expect_error("stones test --moves 3@1 --path -- true", 2, "--path does not go with costs");
}

TEST_CASE("gen, check and test take costs, signs and 0") {
  for (const std::string rules : {"6@3,9@4,20@10 --at-least", "7,-3", "0..9 --length 3 --ways"}) {
    expect_output("set -- --moves " + rules + R"(; stones gen "$@" >in
      stones judge in "$@" | stones check in - "$@"
      stones test --max 60 "$@" -- stones judge "$@" | cut -d: -f1
      stones test --max 60 "$@" -- stones judge --moves 6,7 | head -c 12)",
                  "accepted: 20 cases\npassed\nwrong answer");
  }
}

}  // namespace
}  // namespace stones::test
