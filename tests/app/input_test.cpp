#include <doctest/doctest.h>

#include "input/pile_reader.hpp"
#include "reference.hpp"
#include "shell.hpp"

namespace stones::test {
namespace {

using namespace std::string_literals;
using Kind = app::Layout::Kind;

/// The numbers of a file, then its notes and its error, when it arrives `piece` bytes at a time.
std::string read_in_pieces(const std::string& bytes, const app::Layout& layout, std::size_t piece) {
  const app::Source whole = app::Source::of_text("f", bytes);
  const app::Source source{"f", [&](std::span<char> buffer) {
                             return whole.read(buffer.first(std::min(piece, buffer.size())));
                           }};
  std::string notes;
  Takes numbers;
  try {
    app::PileReader reader(
        source, [&](const std::string& note) { notes += "[" + note + "]"; }, layout);
    while (reader.read(numbers, numbers.size() + 100)) continue;
  } catch (const InputError& error) {
    notes += error.what();
  }
  return joined(numbers) + notes;
}

std::string read(const std::string& bytes, const app::Layout& layout = {}) {
  std::string result = read_in_pieces(bytes, layout, 1 << 20);
  CHECK(read_in_pieces(bytes, layout, 1) == result);
  return result;
}

std::string read_column(const std::string& bytes, const std::string& column,
                        Kind kind = Kind::list) {
  return read(bytes, {.kind = kind, .column = app::Column::parse(column)});
}

void check_start(const std::string& bytes, const std::string& start) {
  CHECK(read(bytes).substr(0, start.size()) == start);
}

TEST_CASE("a file reads the same however it was saved") {
  for (const std::string& bytes :
       {"5\n37\n8\n"s, "5\r\n37\r\n8\r\n"s, "5\r37\r8"s,
        "\xEF\xBB\xBF"
        "5\n37\n8"s,
        "5\n37\n8\r\n\x1A"s, "5\n37\n8\x1A"s,
        "\xFF\xFE"
        "5\0\n\0"
        "3\0"
        "7\0\xA0\0"
        "8\0"s,
        "\xFE\xFF\0"
        "5\0 \0"
        "3\0"
        "7\0\r\0"
        "8"s,
        "\n\n 5\t37 ; 8 ,,\n\n"s, "5,37,8"s, "5\u00A037\u202F8"s,
        "5\xA0"
        "37\n8"s,
        "\"5\"\n'37'\n\"\"\n\" 8 \""s, "# piles\n5 # five\n37#\n8"s, "+5\n37.0\n2^3"s,
        "5\n\xEF\xBB\xBF"
        "37\n8"s}) {
    CHECK(read(bytes) == "5 37 8 ");
  }
}

TEST_CASE("plain numbers of every length read as they were written") {
  Dice dice(17);
  Takes numbers{largest, 9999999999999999999U, 0};
  while (numbers.size() < 3000) numbers.push_back(dice.with_bits(dice.between(1, 64)));
  CHECK((read(joined(numbers)) == joined(numbers)));
  check_start("1\n18446744073709551616\n" + std::string(30, ' '),
              "1 f, line 2: '18446744073709551616' is too large");
  check_start("1\n2\r\n3 4\n\n5\n6:" + std::string(30, ' '),
              "1 2 3 4 5 f, line 6: '6:' is not a number");
}

TEST_CASE("titles and rounded numbers get a note") {
  CHECK(read("Bob's piles\n\"n\n5\n") ==
        "5 [f, line 1: skipped the title 'Bob's piles' (2 lines in all)]");
  CHECK(read("Gr\xF6\xDF\xE9\n5\n") == "5 [f, line 1: skipped the title 'Gr\\xf6\\xdf\\xe9']");
  CHECK(read("\xFF\xFE\x3D\xD8\x00\xDE\n\0"
             "5\0"s) == "5 [f, line 1: skipped the title '\U0001F600']");
  CHECK(holds(read("1.23457E+15\n"), "1234570000000000 [f, line 1: read '1.23457E+15' as"));
  CHECK(read("1e15\n2.5E+3") == "1000000000000000 2500 ");
}

TEST_CASE("an error names the file, the line and the text, after the numbers before it") {
  check_start("5\r\n\r\nfive\n", "5 f, line 3: 'five' is not a number");
  check_start("5\n#DIV/0!\n6", "5 f, line 2: '#DIV/0!' is not a number");
  check_start("pile\n\uFF15\n6",
              "[f, line 1: skipped the title 'pile']f, line 2: '\uFF15' is not a number");
  check_start("5 6 x", "5 6 f, line 1: 'x' is not a number");
  check_start("-5\n6", "f, line 1: '-5' is negative");
  check_start("2024-01-05\n6", "f, line 1: '2024-01-05' is not a number");
  check_start("piles\n", "f, line 1: 'piles' is not a number, and no line");
  check_start("5\n\"6\n", "5 f, line 2: '\"6' has no closing quote");
  check_start(
      "5\n\x1A"
      "6\n",
      "5 f, line 2: text follows a Ctrl-Z");
  check_start("5\0\n\0"s, "f, line 1: '5\\x00' is not a number");
  check_start(
      "\0"
      "5\0\n"s,
      "f, line 1: '\\x005\\x00' is not text");
  check_start(std::string(4097, '0'), "f, line 1: '" + std::string(60, '0') + "...' is longer");
  CHECK(read(std::string(4096, '0')) == "0 ");
}

TEST_CASE("a spelling with two meanings is refused with both") {
  check_start("7\n1,000\n",
              "7 f, line 2: '1,000' is ambiguous: it could be one number, 1000, or separate "
              "numbers, 1 and 000");
  CHECK(holds(read("1\u00A0000"), "ambiguous"));
  CHECK(holds(read("\"1,000\""), "ambiguous"));
  CHECK(read("1,0000 1, 000 1,00") == "1 0 1 0 1 0 ");
  CHECK(read("1,500", {Kind::moves}) == "1 500 ");
}

TEST_CASE("what may be data is never skipped") {
  for (const std::string cell : {"#SPILL!", "#WERT!", "#NV", "#YOK", "#N/D", "#\u00A1VALOR!",
                                 "#\u0417\u041D\u0410\u0427!"}) {
    check_start("5\n" + cell + "\n7", "5 f, line 2: '" + cell + "' is not a number");
  }
  for (const std::string cell : {"#N/A", "NaN", "NA", "null", "-inf", "NaT", "-", "?", "$5", "R$5",
                                 "\u20AC5", "[5]", "Err:502"}) {
    CHECK_MESSAGE(holds(read("pile\n" + cell + "\n37"), "line 2: '" + cell + "' is not a number"),
                  cell);
  }
  CHECK(read("#TODO\n#wow!\n####\n5") == "5 ");
  CHECK(holds(read("Test 1\n-----\nPrice in $\n5"), "5 [f, line 1: skipped"));
  CHECK(read("\u200B5\n\u200E37\u200B\n") == "5 37 ");
  CHECK(read("\xE2\x80\xAD"
             "5\xE2\x80\xAC\n\u00AD37") == "5 37 ");
  CHECK(holds(read("3\u200B7"), "ambiguous"));
}

TEST_CASE("a line that may be one number is not split without a word") {
  const std::string padding(30, '\n');  // The fast path needs bytes in hand.
  check_start("5\n6\n1 000" + padding,
              "5 6 f, line 3: '1 000' is ambiguous: it could be one number, 1000, or");
  check_start("5\n37,00", "5 f, line 2: '37,00' is ambiguous: it could be one number, 37.00, or");
  check_start("5\n6\n12 345 678" + padding, "5 6 f, line 3: '12 345 678' is ambiguous");
  check_start("1 000\n5", "f, line 1: '1 000' is ambiguous");
  CHECK(holds(read("1 500\n5"), "1 500 5 [f, line 1: read '1 500' as separate numbers"));
  CHECK(read("100 200 300") == "100 200 300 ");
  CHECK(read("2\n100 200", {Kind::test}) == "100 200 ");
  CHECK(holds(read("250\n500\n1,250\n2,500", {Kind::moves}),
              "250 500 1 250 2 500 [f, line 3: read '1,250'"));
}

TEST_CASE("a column reads the same however the table was saved") {
  for (const std::string table :
       {"id,n\n1,5\n2,37\n", "id;n\r\n1,5;5\r\n\r\n;\r\n2;37", "# c\nid\tn\na b\t5\n# c\nc, d\t37",
        "  id   n\n 1  5\n 2 37 ",
        "My report\n\"id\",\"n\"\r\"a,\"\"b\nc\",\"5\"\r6\" nail,37,x\x1A", ",n\n0,5\n1,37",
        "n\n5\n37", "5\n37"}) {
    for (const std::string column : {"2", "n", "N"}) {
      const std::string result = read_column(table, column);
      CHECK_MESSAGE((result == "5 37 " || result.starts_with("5 37 [f, line")), table, result);
    }
  }
  CHECK(read_column("a,\"1,000\"", "2") == "1000 ");
  CHECK(holds(read_column("a;1,000", "2"), "ambiguous"));
  CHECK(read_column(",0\n0,5\n1,37", "2").starts_with("5 37 "));
  CHECK(read_column("0 0\n1 1\n2 -3\n3 18446744073709551616\n4 7", "2", Kind::moves)
            .starts_with("1 7 [f, line 1: skipped the first of 3"));
}

TEST_CASE("a last row that may be a total gets a note") {
  const std::string rows = "name,n\na,5\nb,37\nc,8\n";
  CHECK(holds(read_column(rows + "Summe,50\n\n", "n"), "5 37 8 50 [f, line 5: read as data"));
  CHECK(read_column(rows + "d,51\n", "n") == "5 37 8 51 ");
  CHECK(read_column(rows + "d,50\ne,1\n", "n") == "5 37 8 50 1 ");
}

TEST_CASE("a column with a gap is refused with its line") {
  CHECK(holds(read_column("id,n\n1,5\n2,\n3,55", "n"), "5 f, line 3: column n is empty"));
  CHECK(holds(read_column("id,n\nAnn,\nBob,5", "2"), "line 2: column 2 is empty"));
  CHECK(holds(read_column("\"a\nb\",5\n2\n", "2"), "5 f, line 3: column 2 is missing"));
  CHECK(holds(read_column("id,n\n1,five\n2,5", "2"), "line 2: 'five' is not a number"));
  CHECK(holds(read_column("1,5\n2,#N/A", "2"), "line 2: '#N/A' is not a number"));
  CHECK(holds(read_column("id,n\n1,5", "pile"), "headed 'pile'"));
}

TEST_CASE("a table is refused, and a ragged list is not") {
  check_start("1 1\n2 1\n3 2\n", "f, line 2: this is a table of 2 columns");
  CHECK(holds(read("n,moves\n# c\n1,1\n\n2,1"), "table of 2 columns"));
  for (const std::string table :
       {",0\n0,5\n1,37", "id,n\n1,5\n2,\n3,55", "id,n\n1,\n2,\n", "1;5\n2;"}) {
    CHECK_MESSAGE(holds(read(table), "table of 2 columns, not a list; choose one with --column"),
                  table);
  }
  CHECK(read("\tn\n\t5\n\t37").starts_with("5 37 ["));
  CHECK(read("5,\n37,\n") == "5 37 ");
  CHECK(read("1 2\n3\n4 5") == "1 2 3 4 5 ");
  CHECK(read("1 2\n3 4 5") == "1 2 3 4 5 ");
  std::string long_line;
  for (int count = 0; count < 70000; ++count) long_line += "1 ";
  CHECK(read(long_line) == long_line);
  CHECK(holds(read(long_line + "\n" + long_line), "table of 70000 columns"));
}

}  // namespace
}  // namespace stones::test
