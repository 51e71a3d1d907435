#include <doctest/doctest.h>

#include "shell.hpp"

namespace stones::test {
namespace {

TEST_CASE("amounts are scaled where they are read and where they are printed") {
  expect_output("stones solve 33.75 --moves 20,15,10,5,2.5,1.25", "4\n");
  expect_output("stones table --max 0.3 --moves 0.1,0.2 --csv", "n,moves\n0.1,1\n0.2,1\n0.3,2\n");
  expect_output("stones find last-impossible --moves 0.06,0.09,0.20", "0.43\n");
  expect_output("stones solve 1-0.25 --moves 0.25 --json", "{\"n\":0.75,\"moves\":3}\n");
  expect_output("stones solve 2.25 --moves 1.125 --decimals 3", "2\n");
  expect_output("stones solve 0.30 --moves 0.25,0.10 --max-take 1e-1", "3\n");
  expect_output("stones solve '$1,173.76' '$2,347.52' --moves '$1,173.76,$5'", "1\n2\n");
  expect_output("stones path '16,25 €' --moves '12,50€,3,75€' --count", "1\n");
  expect_output("stones solve 184467440737095516.15 --moves 0.01", "18446744073709551615\n");
}

TEST_CASE("nothing is rounded or guessed") {
  expect_error("stones solve 0.125 --moves 0.25", 2, "--decimals");
  expect_error("stones solve 2.25 --moves 1.125", 2, "1125");
  expect_error("stones solve 2.5", 2, "2.5");
  expect_error("stones solve 1 --moves 0.5,squares", 2, "squares");
  expect_error("echo 1 1 | stones judge --moves 0.5", 2, "whole");
}

TEST_CASE("a till reads the same however it was saved") {
  for (const std::string till :
       {"coin,count\n1.00,2\n0.25,3\n0.01,9\n", "\uFEFFcoin,count\r\n1,2\r\n0.25,3\r\n0.01,9",
        "coin;count\n1,00;2\n0,25;3\n0,01;9\n", "coin\tcount\n1\t2\n0,25\t3\n0,01\t9\n",
        "\"coin\",\"count\"\n\"$1.00\",\"2\"\n\"$0.25\",\"3\"\n\"$0.01\",\"9\"\n",
        "name,count,coin\n\"one, paper\",2,1.00\n#q,3,0.25\n\"a \"\"penny\"\"\n\",9,0.01\n"}) {
    const Shell shell;
    shell.write("till", till);
    const Outcome outcome = shell.run("stones solve 5-2.16 2.85 --moves @till --column coin:count");
    CHECK_MESSAGE(outcome.out == "14\n-1\n", till, outcome.err);
  }
}

TEST_CASE("no row of a table is lost") {
  const auto column = [](const char* text, const char* name) {
    return std::string("printf '") + text + "' | stones solve --moves 1 --column " + name;
  };
  expect_output(column(R"(id,n\n#1,10\n#2,22\n3,55)", "n"), "10\n22\n55\n");
  expect_output(column(R"(id,n\n# a comment\n3,55)", "n"), "55\n");
  expect_output(column(R"(name\tn\nthe "big one\t10\n6 " nail\t22)", "n"), "10\n22\n");
  expect_output(column(R"(Sales, 2024\nn;x\n5;"a, b")", "1 -q"), "5\n");
  expect_output(column(R"(#,n\n1,10)", "n"), "10\n");
  expect_output(column(R"(n,note\n10,a;b)", "n"), "10\n");
  expect_output(column(R"(n,note\n10,a\tb)", "n"), "10\n");
  expect_output(column(R"(id;n\n1;3\302\240850)", "n"), "3850\n");
  expect_error(column(R"(item,n\nbolt,NaN\nnut,4)", "2 -q"), 2, "NaN");
  expect_error(column(R"(item,n\nbolt,n/a\nnut,4)", "n"), 2, "n/a");
  expect_output(column(R"(#1,10\n3,55)", "2"), "10\n55\n");
}

TEST_CASE("piles and takes may come from different columns") {
  const std::string files =
      R"(printf 'id,cents\n1,30\n' >orders; printf 'cents,count\n10,1\n20,3\n' >till;)"
      "stones solve --input orders --moves @till ";
  expect_error(files + "--column 2 -q", 2, "--input-column");
  expect_output(files + "--column cents", "2\n");
  expect_output(files + "--column 1:2 --input-column 2 -q", "2\n");
}

}  // namespace
}  // namespace stones::test
