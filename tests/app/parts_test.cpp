// Signs, costs, labels and sides as people type and save them.
#include <doctest/doctest.h>

#include "shell.hpp"

namespace stones::test {
namespace {

constexpr const char* ledger =
    "printf "
    "'id,who,amount\\nA-1,x,120.00\\nA-2,x,75.25\\nC-1,x,(45.50)\\nA-0,x,0.00\\nA-3,x,300.00\\n"
    "Total,,449.75\\n' >l.csv; ";
constexpr const char* from_ledger =
    " --moves @l.csv --column amount --label-column id --supply 1 -q";

TEST_CASE("known problems with signs and costs have their published answers") {
  expect_output("stones solve 87 --moves 1,10,100 --change", "5\n");  // AtCoder ABC231 E
  expect_output("stones solve 123456789012345678 --moves 100^k --change", "233\n");  // The same
  expect_output("stones solve 70 --moves 5:5,25:2,50:1 --change",
                "3\n");                                                   // USACO, The Fewest Coins
  expect_output("stones solve 4 --moves 2^k-7", "2\n");                   // Codeforces 1225C
  expect_output("stones solve 9 --moves 8@3,4@2,2@1 --at-least", "4\n");  // AtCoder ABC153 E
  expect_output("stones solve 25 --moves 20,15,10,5,5 --supply 1 --ways --repeats apart",
                "4\n");  // Advent of Code 2015, day 17
}

TEST_CASE("a payment is matched to its rows, and a total row with a credit in it is no data") {
  expect_output(ledger + std::string("stones path 374.50") + from_ledger,
                "374.50 in 3 moves\n"
                "move    take    left  label\n"
                "   1  300.00   74.50  A-3\n"
                "   2  120.00  -45.50  A-1\n"
                "   3  -45.50    0.00  C-1\n");
  expect_output(
      ledger + std::string("stones solve 449.75 -45.50 '(45.50)' '-$45.50'") + from_ledger,
      "4\n1\n1\n1\n");
  expect_output(ledger + std::string("stones solve 29.75 --min-take 0.01") + from_ledger, "-1\n");
}

TEST_CASE("a listed 0 is a take") {
  expect_output("stones solve 10 --moves 0@3,4@5,6@7 --supply 1 --at-most --cost most", "15\n");
  expect_output("stones solve 5 --moves 0..9 --length 3 --ways --ordered", "21\n");
  expect_output("stones solve 27 --moves 0..9 --length 6 --ways --ordered", "55252\n");  // A174061
  expect_output("stones solve 1 --moves 0,0,1 --supply 1 --ways --repeats apart", "4\n");
  expect_output("stones solve 0 --moves -3..3 --length 2 --ways", "4\n");
  expect_output("stones solve 50 --moves squares,0 --length 4 --ways", "5\n");  // A002635
  expect_output("stones solve 50 --moves k^2 --length 4 --ways", "2\n");        // A025428
  expect_output("stones solve 5 --moves 0,1,2 --ways --min-take 1", "3\n");
  expect_output("stones solve 3 --moves '[0..1]:1,[0..2]:2' --length most", "4\n");
  expect_output("printf '0\\n2\\n' | stones judge <(echo 1 2) --moves @- --length 2 --path",
                "2 2 0\n");
  expect_output("stones solve 1e18+7 --moves squares,0", "4\n");
  expect_output("stones solve 7 --moves 0,1,5 --greedy", "3\n");
  expect_output("stones path 2 --moves 0,2 --why --csv | xargs",
                "take,left,moves_after,best 2,0,0,true 0,2,1,false\n");
  const Outcome column =
      Shell().run("printf 'n\\n0\\n2\\n' | stones solve 2 --moves @- --column n --ways");
  CHECK(column.out == "1\n");
  CHECK(holds(column.err, "line 2: a 0 in a column is left out"));
}

TEST_CASE("a take that one lacks can still be given back") {
  for (const std::string set : {"5:1,2:0", "5:1,[2..2]:0", "5:1,2^k:0"}) {
    expect_output("stones solve 3 --change --moves " + set, "2\n");
  }
}

TEST_CASE("a table has the best cost of each pile, though other totals cost above 2^64-1") {
  expect_output("stones table --min 19 --max 20 --moves 1@1e18,50@1 --at-least", "19 1\n20 1\n");
}

TEST_CASE("path says if other rows match as well") {
  const std::string path =
      "printf 'id,n\\nA,5\\nB,4\\nC,3\\nD,2\\n' >l.csv; stones path --moves @l.csv --column n "
      "--label-column id --supply ";
  expect_output(path + "1 7 | tail -1",
                "Another choice of rows matches as well; --all lists them.\n");
  expect_output(path + "1 9 | tail -1", "   2     4     0  B\n");
  expect_output(path + "any 10 | tail -1", "   2     5     0  A\n");
}

TEST_CASE("path goes on past a pile with no play, keeps its file, and exits with 1") {
  const Outcome outcome =
      Shell().run("echo 6 7 9 | stones path --moves 6,9 -o p.csv; echo $?; cat p.csv");
  CHECK(outcome.out == "1\nn,move,player,take,left\n6,1,Alice,6,0\n9,1,Alice,9,0\n");
  CHECK(holds(outcome.err, "cannot empty a pile of 7"));
  expect_output(
      "stones path 2 3 --moves 1,2 --why --csv | xargs",
      "n,take,left,moves_after,best 2,2,0,0,true 2,1,1,1,false 3,2,1,1,true 3,1,2,1,true\n");
}

TEST_CASE("a label stays text in a terminal, in JSON and in a spreadsheet") {
  const std::string path =
      "printf 'id;n\\n=1+1;16\\n\"a \"\"b\"\", c\";8\\nM\\xFCller "
      "\\x80;4\\n\\x1B[2J;2\\n\"two\\nlines\";1\\n' >l.csv; "
      "stones path 31 --moves @l.csv --column n --label-column id --supply 1 --tally";
  expect_output(path + " --csv",
                "player,take,times,label\nAlice,16,1,'=1+1\nAlice,8,1,\"a \"\"b\"\", c\"\n"
                "Alice,4,1,M\u00FCller \u20AC\nAlice,2,1,\\x1b[2J\nAlice,1,1,\"two\nlines\"\n");
  expect_output(path + " --json | grep -o '\"label\":[^}]*' | cut -c9-",
                "\"=1+1\"\n\"a \\\"b\\\", c\"\n\"M\u00FCller "
                "\u20AC\"\n\"\\u001b[2J\"\n\"two\\u000alines\"\n");
  expect_output(path + " | tail -2", "   2      1  \\x1b[2J\n   1      1  two\\x0alines\n");
}

TEST_CASE("costs have decimal places of their own, in a list, a file and a selection") {
  expect_output("stones solve 21 --moves 6@2.50,9@4,20@10", "9.00\n");
  expect_output("echo 1 21 | stones judge --moves '[6]@$2.5,9:2@4' --path", "9.0 9 6 6\n");
  expect_output("printf '6@2.50\\n9:1@4\\n' | stones table --max 20 --moves @- --only 4..5",
                "9\n12\n");
  expect_output(
      "printf 'size;price\\n6;1.250\\n9;1.700,5\\n' | stones solve 15 --moves @- --column size "
      "--cost-column price",
      "2950.5\n");
  expect_output("stones path 12001 --at-least --moves 250@1,5000@9,2000@4 --tally",
                "at least 12001: 12250 stones in 4 moves, costing 23\n"
                "take  times  cost\n5000      2    18\n2000      1     4\n 250      1     1\n");
}

TEST_CASE("questions without an end are answered for negative takes") {
  expect_output("stones find last-impossible --moves 6,9,20,-7:1", "16\n");
  expect_output("stones find last-impossible --moves 6,-4", "infinity\n");
  expect_output("stones find last-impossible --moves 3,-1:1", "infinity\n");
  expect_output("stones find last-impossible --moves 9,-8:7,35:1", "26\n");
  expect_output("stones find last-possible --moves 6:2,-4", "12\n");
  expect_output("stones table --only 2 --moves 6:2,-4:1", "2\n12\n");
  expect_error("stones find first-impossible --moves 5,-3", 1, "every pile can be emptied");
}

TEST_CASE("stats and find take costs, and a side") {
  expect_output("stones stats --max 12 --moves 3@1.5,4@1 --csv",
                "cost,piles,first\n1.0,1,4\n1.5,1,3\n2.0,1,8\n"
                "2.5,1,7\n3.0,2,6\n3.5,1,11\n4.0,1,10\n4.5,1,9\n-1,3,1\n");
  expect_output("stones find records --max 12 --moves 3@1.5,4@1 --json", R"({"cost":1.5,"first":3}
{"cost":3.0,"first":6}
{"cost":4.5,"first":9}
)");
  expect_output("stones find records --moves 3:2,5:1 --at-least", "1 1\n2 6\n3 9\n");
  expect_output("stones find last-impossible --moves 6@3,9@4,20@10", "43\n");
  expect_output("stones stats --max 10 --moves 5 --at-least --csv",
                "moves,piles,first\n1,5,1\n2,5,6\n");
  expect_output(
      "stones table --only 2 --moves 7,-3 | xargs; stones table --only=-1 --moves 3,5,-1:1",
      "4 14\n1\n");
}

TEST_CASE("bad input about signs, costs and rows names its cause") {
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"solve 5 --moves 6@3,9", "only some takes have a cost"},
           {"solve 5 --moves 6@-3", "the cost '-3' is negative"},
           {"solve 5 --moves 6@3 --moves 2@1", "for one player"},
           {"solve 5 --moves 6,-3 --moves 2", "for one player"},
           {"solve 5 --change", "--change is for one player"},
           {"solve 5 --moves 6@3 --change", "does not go with costs"},
           {"solve 5 --moves squares --change", "give --max-take"},
           {"solve 5 --moves 2^k --change --length 9 --count", "may be no end of such plays"},
           {"solve 5 --moves 7,-3 --length most", "no longest play"},
           {"table --max 5 --moves 8,-4 --ways --csv", "no end of such plays"},
           {"path 4 --moves 7,-3 --all --length 2..", "no end of such plays"},
           {"solve 5 --moves 7,-3 --greedy", "--greedy does not go with negative takes"},
           {"solve 5 --moves 6@3 --cost most --at-least", "no greatest cost"},
           {"solve 5 --moves 6@3 --length most", "not the longest"},
           {"solve 5 --moves 6 --cost most", "--cost needs costs"},
           {"solve 5 --moves 6@3 --cost 3", "neither least nor most"},
           {"solve 5 --at-least --at-most", "excludes"},
           {"solve 5 --moves 5,5 --ways", "--repeats apart"},
           {"path 5 --moves @<(echo 5; echo 5) --all", "--repeats apart"},
           {"solve 5 --moves 5,5 --moves 1 --count --repeats apart", "for one player"},
           {"solve 5 --moves 5 --repeats yes", "neither apart nor merged"},
           {"solve 5 --moves 5 --label-column id", "needs --column"},
           {"solve 5 --moves 5 --column 1 --cost-column 2", "pick from a file"},
           {"solve 5 --moves @<(printf 'a,b\\n5,\\n') --column a --cost-column b",
            "line 2: the cost is empty"},
           {"solve 1 --moves @<(printf 'id,n\\nA,9\\n# 46,1\\n') --column n --label-column id "
            "--supply 1",
            "put its label in quotes"},
           {"path 9 --moves @<(printf 'id,n\\nA,9\\n') --column n --label-column id",
            "--supply 1 or --supply any"},
           {"solve 5 --moves 0,1,2 --ways", "the take 0 has no limit"},
           {"solve 5 --moves 0,1,2 --length most", "no longest play"},
           {"solve 5 --moves 0@1,5@1 --cost most", "no greatest cost"},
           {"solve 5 --moves 0..2 --moves 1,2", "nobody passes"},
           {"pack p --moves 0..9 --length 3", "pack does not go with a take of 0"},
           {"solve 11 1,2,5", "put --moves before it"},
           {"path 1, 2, 5 11", "put --moves before it"},
           {"solve 11 --moves open.csv", "write '@open.csv'"},
           {"solve 1 --moves @<(echo 18446744073709551616; echo -1)", "takes above 2^64-1"},
           {"judge <(echo 1 -3) --moves 7,-3", "is negative"},
           {"solve -5 --moves 5", "negative"},
           {"solve 5 --min-take 9 --max-take 3", "leaves no take"},
           {"table --min -3 --max 3 --moves 5,-3", "negative"},
           {"find greedy-fails --moves 6@3", "does not go with costs"},
           {"pack p --moves 5,-3", "pack does not go with negative takes"},
       }) {
    expect_error("stones " + arguments, 2, cause);
  }
  expect_error("stones solve 2^64-1 --moves 2 --at-least --csv", 3, "above 2^64-1");
  expect_error("stones solve 2^64-1 --moves 1@2", 3, "above 2^64-1");
}

TEST_CASE("ordered counts with costs, signs or equal takes have their remainders") {
  const Shell shell;
  const auto count = [&](const std::string& question) {
    return shell.run("stones solve " + question + " --ways --ordered --mod 1e9+7").out;
  };
  CHECK(count("100 --moves 3@4,5@7") == "12964858\n");
  CHECK(count("0 --moves 1,-1 --length 4") == "6\n");
  CHECK(count("34 --moves 4,3,3 --repeats apart") == "24848\n");
}

}  // namespace
}  // namespace stones::test
