#include <doctest/doctest.h>

#include "cli/description.hpp"
#include "reference.hpp"
#include "shell.hpp"

namespace stones::test {
namespace {

TEST_CASE("solve") {
  expect_output("stones solve 0 5 010 2^64-1", "0\n2\n2\n18\n");
  expect_output("stones solve '3, 4'", "2\n1\n");
  expect_output("echo 3 4 | stones solve --csv --moves 2", "n,moves\n3,-1\n4,2\n");
  expect_output("echo 3 4 >f; stones --moves 2 solve --json --input f",
                "{\"n\":3,\"moves\":null}\n{\"n\":4,\"moves\":2}\n");
  expect_output("stones solve --csv", "n,moves\n");
  expect_output("printf 'n\\n5\\n' | stones -q solve", "2\n");
  expect_output("stones solve 5 --moves 1..1e18", "1\n");
  expect_output("printf 'coin\\n1\\n3\\n4\\n' >c; stones solve 6 --moves @c -q", "2\n");
  expect_output("stones solve 2 --first bOB", "2\n");
  expect_output("stones solve 2 3 --moves 2 --moves 9 --max-take 5", "1\n-1\n");
  expect_error("stones solve 5 -1", 2, "'-1' is negative", "2\n");
  expect_error("stones solve ''", 2, "empty");
  expect_error("stones solve 1,000", 2, "ambiguous");
  expect_error("stones solve 5 2^64-3 --moves k^5 --time-limit 0.2", 3, "allows piles up to",
               "5\n");
  expect_output("stones solve '3*2^20+1' --bases '[2]'; stones solve 11 --moves '[1, 2, 5]'",
                "3\n3\n");
  expect_error("stones solve 2^64-3 --bases 2,3,5,7 --time-limit 0.001", 3, "raise --time-limit");
}

TEST_CASE("every command follows the supply") {
  expect_output(
      "stones solve 10 15 --moves 5,5,25 --supply 1; stones solve 3 4 --bases 2,2 --supply 1",
      "2\n-1\n2\n1\n");
  expect_output("printf '25:1\\n10:3\\n1\\n' >c; stones solve 30 40 --moves @c", "3\n7\n");
  expect_output("printf '5\\n5\\n' >c; stones solve 10 15 --moves '[@c]:1'", "2\n-1\n");
  expect_output(
      "printf 'coin,left\\n25,1\\n10,0\\n1,9\\n' >c; stones solve 30 35 --moves @c --column "
      "coin:left",
      "6\n-1\n");
  expect_output("stones path 10 --why --csv --moves 5:1,4:1,1:1",
                "take,left,moves_after,best\n5,5,2,true\n4,6,2,true\n1,9,2,true\n");
  expect_output("stones stats --max 9 --csv --moves 1,3 --supply 1",
                "moves,piles,first\n1,2,1\n2,1,4\n-1,6,2\n");
  expect_output(
      "echo 1 6 >in; echo 2 3 3 | stones check in - --path --moves 1..5 --supply 1 | cut -c1-12",
      "wrong answer\n");
  expect_output("echo 1 8 | stones judge --path --moves 1,4 --supply 2 --length most", "2 4 4\n");
  expect_output("stones solve 11 --moves 1:5 --moves 1,2 --length most --count --ordered", "5\n");
  expect_error("echo 5:x >c; stones solve 5 --moves @c", 2, "'5:x' has a bad supply");
  expect_error("stones solve 5 --supply 0", 2, "1 or more");
}

TEST_CASE("judge") {
  expect_output("printf '5\\n1\\n2\\n3\\n4\\n5\\n' | stones judge --strict", "1\n1\n2\n1\n2\n");
  expect_output("echo 2 37 0 >f; stones judge --path f", "3 32 3 2\n0\n");
  expect_output("echo 1 3 | stones judge --path --moves 2", "-1\n");
  expect_output("printf '1\\n20000\\n' | stones judge --strict --max-n 20,000", "5\n");
  expect_error("echo 3 1 2 | stones judge", 2, "says 3 piles, but the input ends after 2",
               "1\n1\n");
  expect_error("echo 1 1 2 3 | stones judge", 2, "says 1 piles, but the input has 3", "1\n");
  expect_error("(echo 2; seq 99) | stones judge", 2,
               "line 4: the count says 2 piles, but the input has 99", "1\n1\n");
  expect_error("(echo 99; seq 99) | stones judge --max-n 2", 2, "line 4: pile 3", "1\n1\n");
  expect_error("stones judge", 2, "empty");
  expect_error("echo 2 1 1 | stones judge --max-cases 1", 2, "outside 0..1");
  for (const auto& [input, cause] :
       std::vector<std::pair<std::string, std::string>>{{"21\\n", "outside 1..20"},
                                                        {"1\\n0\\n", "outside 1..10000"},
                                                        {"1\\n10001\\n", "outside"},
                                                        {"1\\r\\n", "carriage return"},
                                                        {"1\\n05\\n", "leading zero"},
                                                        {"1\\n5", "final newline"},
                                                        {"1 5\\n", "space"},
                                                        {"1\\n1e1\\n", "plain digits"},
                                                        {"\\n", "blank"}}) {
    expect_error("printf '" + input + "' | stones judge --strict", 2, cause);
  }
  expect_error("printf '1\\n5\\n\\n' | stones judge --strict", 2, "line 3", "2\n");
}

TEST_CASE("table") {
  expect_output("stones table --max 3", "1 1\n2 1\n3 2\n");
  expect_output("stones table --min 0 --max 1 --json --moves 2",
                "{\"n\":0,\"moves\":0}\n{\"n\":1,\"moves\":null}\n");
  expect_output("stones table --max 9 --only -1 --moves 4,6", "1\n2\n3\n5\n7\n9\n");
  expect_output("stones table --max 4 --only 1 --csv", "n,moves\n1,1\n2,1\n4,1\n");
  expect_output("stones table --min 2^64-1 --max 2^64-1 --moves 1 --json",
                "{\"n\":18446744073709551615,\"moves\":18446744073709551615}\n");
  expect_error("stones table --min 5 --max 4", 2, "above --max");
  expect_error("stones table", 2, "--max is missing");
  expect_error("stones table --max 10.000", 2, "10 or 10000");
}

TEST_CASE("table selects, explains and counts") {
  expect_output("stones table --max 12 --only -1,2.. --moves 4,6 | xargs",
                "1 2 3 5 7 8 9 10 11 12\n");
  expect_output("stones table --only 2 --moves 6,9 | xargs; stones table --only 1_000 --moves 1",
                "12 15 18\n1000\n");
  expect_output("stones table --min 0 --max 2 --why --csv --moves 2 --moves 1",
                "n,player,moves,take\n0,Alice,0,\n0,Bob,0,\n1,Alice,-1,\n1,Bob,1,1\n2,Alice,1,2\n2,"
                "Bob,-1,\n");
  expect_output("stones table --max 1 --why --json --moves 2",
                "{\"n\":1,\"player\":\"Alice\",\"moves\":null,\"take\":null}\n");
  expect_output(
      "stones table --max 5 --only 2 --count; stones table --min 37 --max 37 --count --csv",
      "5 2\nn,moves,plays\n37,3,3\n");
  expect_output("stones table --moves 1,2,3 --supply 1 --ways --only 2..", "3 2\n");
  expect_error("stones table --max 5 --why --count", 2, "exclude");
  expect_error("stones table --only 3..2", 2, "backwards");
  expect_error("stones table --max 2^64-1 --only 99 --time-limit 0.3", 3, "go on with --min ");
}

TEST_CASE("counts past 64 bits") {
  expect_output("stones path 500001 --moves 1..1000 --count", "23127843423717106492259109578059\n");
  // Project Euler 77.
  expect_output("stones table --moves primes --ways --only 5001.. | head -1", "71 5007\n");
  // OEIS A000041: p(416) is the last that is below 2^64.
  expect_output(
      "for only in 1.7e19.. 1.7e19..2^64-1; do stones table --moves k --ways --max 417 --only "
      "$only | cut -c1-3; done",
      "416\n417\n416\n");
}

TEST_CASE("--greedy") {
  expect_output("stones solve 10 --greedy; echo 2 6 7 | stones judge --greedy --path --moves 3,4",
                "3\n-1\n2 4 3\n");
  expect_output(
      "stones table --min 6 --max 7 --greedy --moves 3,4; stones table --only 2 --greedy --moves "
      "3,4",
      "6 -1\n7 2\n7\n8\n");
  expect_error("stones path 6 --greedy --csv --moves 3,4", 1, "stuck",
               "move,player,take,left\n1,Alice,4,2\n");
}

TEST_CASE("find") {
  expect_output("stones find records --max 10; stones find records --moves 1..3 --max 4 --csv",
                "1 1\n2 3\n3 6\nmoves,first\n1,1\n2,4\n");
  expect_output(
      "stones find last-impossible --moves 6,9,20 --csv; stones find last-impossible --moves 4,6 "
      "--json",
      "43\n\"infinity\"\n");
  expect_output("stones find first-possible --min 320 --moves 29,42; stones find greedy-fails",
                "323\n10\n");
  expect_output("stones find last-impossible --max 40 --moves 6,9,20", "37\n");
  expect_error("stones find first-impossible --max 13 --moves 1,primes --supply 1 --time-limit 0",
               1, "none");
  expect_error("stones find records --max 9 --moves 10 --csv", 1, "no pile can be emptied");
  expect_error("echo 4 6 18446744073709551617 | stones find last-impossible --moves @-", 2,
               "above 2^64-1");
  expect_error("stones find greedy-fails --moves 1,5,10,25", 1, "none");
  expect_error("stones find last-impossible --max 9", 1, "only up to");
  expect_error("stones find first-possible --min 2^64-1 --moves 2", 3, "above 2^64-1");
  expect_error("stones find gold", 2, "choose records");
}

TEST_CASE("rows are right wherever their digits or widths change") {
  const Reference reference(game_of({"2,700"}), 100100);
  std::string csv = "n,moves\n";
  std::string json;
  for (Pile pile = 990; pile <= reference.last(); ++pile) {
    const Answer moves = reference.at(pile);
    csv.append(std::to_string(pile)).append(",").append(moves ? shown(moves) : "-1").append("\n");
    json.append("{\"n\":")
        .append(std::to_string(pile))
        .append(",\"moves\":")
        .append(moves ? shown(moves) : "null")
        .append("}\n");
  }
  const Shell shell;
  CHECK((shell.run("stones table --min 990 --max 100100 --moves 2,700 --csv").out == csv));
  CHECK((shell.run("stones table --min 990 --max 100100 --moves 2,700 --json").out == json));
  for (const std::string far : {"99999999000 100000001000", "999999999999000 1000000000001000"}) {
    CHECK(shell.run("set -- " + far + "; stones table --min $1 --max $2 --csv").out ==
          shell.run("seq " + far + " | stones solve --csv").out);
  }
}

TEST_CASE("the selected rows are those of the whole table, however many they are") {
  const Shell shell;
  for (const std::string range : {"--min 0 --max 30000", "--min 1e11-2500 --max 1e11+2500"}) {
    for (const std::string rules : {" --moves squares", " --moves '2*k^2'"}) {
      const std::string table = std::string("stones table ").append(range).append(rules);
      const auto same = [&](const std::string& only, const std::string& filter) {
        const std::string expected = shell.run(table + filter).out;
        return expected.size() > 1000 &&
               shell.run((table + " --only ").append(only)).out == expected;
      };
      INFO(table);
      CHECK(same("3..", " | grep ' [34]$' | cut -d ' ' -f 1"));
      CHECK(same("2,4 --csv", " --csv | grep ',[24m]'"));
      CHECK(same("4,-1 --json", " --json | grep -E ':(4|null)}'"));
    }
  }
}

TEST_CASE("output does not depend on threads or memory" * doctest::test_suite("threads")) {
  expect_output(R"(set -o pipefail
    for options in '--threads 1' '--threads 5' '--threads 2 --max-memory 32M'; do
      stones table --min 9e8 --max 9e8+2200000 --csv $options | cksum || echo failed
    done | uniq | wc -l)",
                "1\n");
}

TEST_CASE("path") {
  expect_output("stones path 37 --csv",
                "move,player,take,left\n1,Alice,32,5\n2,Bob,3,2\n3,Alice,2,0\n");
  expect_output(
      R"(stones path 5 --json --names 'A"\,Bé')",
      R"({"n":5,"moves":2,"play":[{"player":"A\"\\","take":4,"left":1},{"player":"Bé","take":1,"left":0}]})"
      "\n");
  expect_output(R"(stones path 4 --csv --tally --names 'A"x,B' --first b)",
                "player,take,times\nB,3,1\n\"A\"\"x\",1,1\n");
  expect_output("stones path 0 --json", "{\"n\":0,\"moves\":0,\"play\":[]}\n");
  expect_output(
      "stones path 1e18 --moves 1 --tally --json",
      R"({"n":1000000000000000000,"moves":1000000000000000000,"tally":[{"player":"Alice","take":1,"times":1000000000000000000}]})"
      "\n");
  expect_output("stones path 2e6 --moves 1",
                "2000000 stones in 2000000 moves\ntake    times\n   1  2000000\n");
  expect_output("stones path 5 --names 愛麗絲麗,B | tail -2",
                "   1  愛麗絲麗     4  2^2     1\n   2  B            1  3^0     0\n");
  expect_output("stones path 37 --count; stones path 3 --count --moves 2", "3\n0\n");
  expect_output(
      "stones path 5 --all --csv",
      "play,move,player,take,left\n1,1,Alice,4,1\n1,2,Bob,1,0\n2,1,Alice,2,3\n2,2,Bob,3,0\n");
  expect_output("stones path 37 --all --limit 2 --json | wc -l", "2\n");
  expect_output("stones path 3 --why --csv",
                "take,left,moves_after,best\n2,1,1,true\n1,2,2,false\n");
  expect_output(
      "stones path 1 --why --json",
      R"({"n":1,"moves":1,"player":"Alice","why":[{"take":1,"left":0,"moves_after":0,"best":true}]})"
      "\n");
  expect_error("stones path 3 --moves 2 --csv", 1, "no play exists");
  expect_error("stones path 2e6 --moves 1 --csv", 3, "--tally");
  expect_error("stones path 5 --limit 1", 2, "requires --all");
  expect_error("stones path 5 --why --all", 2, "exclude");
}

TEST_CASE("files and arguments may have any name, and --output replaces only on success") {
  expect_output(
      "printf '5\\r\\n' >é愛; stones solve --input é愛 -o é愛; stones solve x -o é愛 2>/dev/null; "
      "cat é愛; ls -A",
      "2\né愛\n");
}

TEST_CASE("stats") {
  expect_output("stones stats --max 12 --moves 4,6 --csv",
                "moves,piles,first\n1,2,4\n2,3,8\n-1,7,1\n");
  expect_output(
      "stones stats --min 0 --max 1 --moves 2 --json",
      "{\"moves\":0,\"piles\":1,\"first\":0}\n{\"moves\":null,\"piles\":1,\"first\":1}\n");
  expect_output("stones stats --max 40000 --moves 1 | wc -l", "40001\n");
}

TEST_CASE("bad usage gets one line and status 2") {
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"slove 5", "unknown command 'slove'"},
           {"-q", "command is missing"},
           {"solve 5 --fast", "unknown option '--fast'"},
           {"solve 5 --bases", "--bases needs a value"},
           {"solve 5 -o --csv", "-o needs a value"},
           {"judge --impossible --path", "--impossible needs a value"},
           {"table --max --min 3", "--max needs a value"},
           {"find", "WHAT is required"},
           {"find records 2", "unexpected argument '2'"},
           {"table --max=", "empty"},
           {"table --max 1 --max 2", "more than once"},
           {"solve 5 --csv --json", "exclude"},
           {"solve 5 --csv=no", "takes no value"},
           {"solve 5 --bases 2 --moves 1", "exclude"},
           {"solve 5 --bases 1", "2 or more"},
           {"solve 5 --bases 2,,3", "empty"},
           {"solve 5 --moves 0 --moves 1", "one player"},
           {"solve 5 --moves @/dev/null", "empty"},
           {"solve 5 --names A", "one name for each"},
           {"solve 5 --names Ann,ANN", "more than case"},
           {"solve 5 --names =A,B", "start with a letter"},
           {"solve 5 --names $'A\\n,B'", "control"},
           {"solve 5 --names $'A\\xe2\\x80\\xae,B'", "control"},
           {"solve 5 --names $'A\\xe2\\x80\\xa8,B'", "control"},
           {"solve 5 --why", "unknown option"},
           {"solve 5 --first Eve", "Alice, Bob"},
           {"solve 5 --max-take 0", "1 or more"},
           {"solve 5 --threads 0", "1 or more"},
           {"solve 5 --max-memory 31M", "32M"},
           {"solve 5 --max-memory lots", "not a size"},
           {"solve 5 --time-limit -1", "negative"},
           {"solve 5 --time-limit nan", "not a number"},
           {"solve 5 --input f", "excludes"},
           {"gen --kind odd", "unknown kind"}}) {
    expect_error("stones " + arguments, 2, cause);
  }
}

/// Whether the text has the option as a whole word, so that --max-take does not pass for --max.
bool names(const std::string& text, std::string_view option) {
  for (std::size_t at = 0; (at = text.find(option, at)) != std::string::npos; at += option.size()) {
    const char next = text[at + option.size()];
    if (next != '-' && (next < 'a' || next > 'z')) return true;
  }
  return false;
}

TEST_CASE("the help, the man page, the completion and the manual name every option") {
  const Shell shell;
  const std::string man = shell.run("sed 's/\\\\-/-/g' '" STONES_BINARY_DIR "/app/stones.1'").out;
  const std::string manual =
      shell.run("cd '" STONES_SOURCE_DIR "/docs'; cat commands.md input.md setting.md").out;
  const std::string general = shell.run("stones --help").out;
  CHECK(std::count(general.begin(), general.end(), '\n') <= 45);
  for (const app::CommandDescription& command : app::describe_interface()) {
    const std::string& name = command.name;
    if (name == "stones") continue;
    const std::string help = shell.run("stones " + name + " --help").out;
    const std::string offered =
        shell
            .run(". '" STONES_BINARY_DIR "/app/stones.bash'; COMP_WORDS=(stones " + name +
                 " -); COMP_CWORD=2; _stones; echo \"${COMPREPLY[*]} \"")
            .out;
    CHECK_MESSAGE((holds(help, "--time-limit") && holds(help, "--column")), name);
    for (const app::OptionDescription& option : command.options) {
      for (const std::string& spelling : option.names) {
        INFO(name, " ", spelling);
        if (option.help.starts_with("Ignored")) continue;
        for (const std::string& text : {help + general, man, offered, manual}) {
          CHECK(names(text, spelling));
        }
      }
    }
    CHECK(holds(general, "  " + name + " "));
  }
  expect_output("stones --version", "stones " STONES_VERSION "\n");
}

}  // namespace
}  // namespace stones::test
