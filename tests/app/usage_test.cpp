#include <doctest/doctest.h>

#include <vector>

#include "shell.hpp"

namespace stones::test {
namespace {

TEST_CASE("words may come in any order, and a value may look like a command or an option") {
  expect_output("stones --moves 2,3 solve --csv 5", "n,moves\n5,2\n");
  expect_error("stones --csv solve 5", 2, "'--csv' must stand after the command");
  expect_error("stones --max 5 table", 2, "'--max' must stand after the command");
  expect_output("stones --names solve,b path 5 | grep -c solve", "1\n");
  expect_output("echo 1 5 >./-q; stones judge -- -q", "2\n");
  expect_output("stones solve --moves 1 --moves 2 --quiet 5 6", "-1\n4\n");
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

TEST_CASE("what has two readings is refused with both, however quiet the run") {
  for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
           {"solve 4 --moves 2^k-7 --moves 3", "negative takes are for one player"},
           {"solve 4 --moves p^2", "for primes"},
           {"solve 11 --moves 1 2 5", "write '--moves 1,2,5'"},
           {"solve --moves=1 2 5", "write '--moves 1,2,5'"},
           {"solve 100 --length 2 3", "write '--length 2,3'"},
           {"solve --bases 2 3 10", "write '--bases 2,3,10'"},
           {"gen --moves 1 2 5", "write '--moves 1,2,5'"},
           {"solve 11 --moves 1, 2, 5", "write '--moves 1,2,5';"},
           {"solve 5 --threads 1 6", "--threads takes one value; put the other numbers before"},
           {"solve 30 --moves '$5,10'", "give each its sign"},
           {"solve 1 000 000", "'000' is ambiguous"},
           {"solve 500 --moves '100 200 500'", "put commas between"},
           {"solve 51 --moves 1,050", "for one number write 1050"},
           {"solve 5 --length 1..1,000", "for one number write 1..1000"},
           {"table --max 2000 --only 1,000", "for one number write 1000"},
           {"solve 1.250 --moves 0.25 --decimals 2", "1.25 or 1250"},
           {"solve 12,50 --moves 0.25", "ambiguous"},
           {"solve '(45)'", "negative"},
           {"table --max 9 --ways --only -1", "counts 0"}}) {
    expect_error("stones -q " + words, 2, cause);
  }
  expect_output(
      "stones solve --moves 1,2,5 11 12; stones solve --moves 3 9; stones solve --length 2 3 5",
      "3\n3\n3\n2\n2\n");
}

TEST_CASE("a comma in a list separates") {
  expect_output("stones solve 100 --moves 1,50 --length 2,100", "2\n");
  expect_output("stones table --max 300 --moves 1 --only 100,200", "100\n200\n");
}

TEST_CASE("the ending of --output picks the format") {
  expect_output(
      "stones solve 5 -o t.CSV; stones solve 5 -o t.jsonl; stones solve 5 --json -o u.txt;"
      "stones solve 5 -o t.ndjson; cat t.CSV t.jsonl u.txt t.ndjson",
      "n,moves\n5,2\n{\"n\":5,\"moves\":2}\n{\"n\":5,\"moves\":2}\n{\"n\":5,\"moves\":2}\n");
  expect_output(
      "mkdir a.png; for name in 7.in 7.ans b000045.txt out.dat png a.png/out a.png.txt; do "
      "stones solve 5 -o $name; cat $name; done | xargs",
      "2 2 2 2 2 2 2\n");
  expect_output(
      "stones find greedy-fails -o a.csv; stones find greedy-fails -o a.json;"
      "stones path 37 --count -o b.csv; cat a.csv a.json b.csv",
      "10\n10\n3\n");
}

TEST_CASE("an ending that promises another format is refused before any file is touched") {
  for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
           {"path 10 -o a.png",
            "path cannot write .png; it writes text (.txt), .csv, .json or .svg"},
           {"stats --max 9 --svg -o a.PDF", "cannot write .pdf"},
           {"table --max 9 --csv -o a.xlsx", "cannot write .xlsx"},
           {"table --max 9 -o a.csv.gz", "cannot write .gz"},
           {"solve 5 --moves @absent -o a.Html", "cannot write .html"},
           {"find records -o a.svg",
            "find cannot write .svg; it writes text (.txt), .csv or .json"},
           {"find greedy-fails -o a.svg", "cannot write .svg"},
           {"solve 5 -o a.svg", "cannot write .svg"},
           {"table --max 9 --why -o a.svg", "cannot write .svg for this question"},
           {"path 9 --ways -o a.svg", "cannot write .svg for this question"},
           {"judge -o a.csv", "judge cannot write .csv; it writes only text"},
           {"gen -o a.json", "only text"},
           {"pack p -o a.zip", "only text"},
           {"table --max 9 --csv -o a.svg", "--csv does not write .svg; end the name in .csv"},
           {"solve 5 --json -o a.csv", "--json does not write .csv"},
           {"path 5 --svg -o a.jsonl", "--svg does not write .jsonl"}}) {
    expect_error("stones " + words + "; s=$?; ls -A; exit $s", 2, cause);
  }
  expect_error("stones check a b -o a.json", 3, "only text");
}

TEST_CASE("a lone player has a name only if given one") {
  const std::string unnamed = Shell().run("stones path 7 --moves 1,5").out;
  CHECK((holds(unnamed, "7 stones in 3 moves") && !holds(unnamed, "Alice")));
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
  expect_error("stones stats --max 9 --ways", 2, "--ways");
}

}  // namespace
}  // namespace stones::test
