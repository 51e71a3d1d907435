#include <doctest/doctest.h>

#include "input/amount_reader.hpp"
#include "reference.hpp"
#include "shell.hpp"

namespace stones::test {
namespace {

using namespace std::string_literals;
using Kind = app::Layout::Kind;

/// The amounts of a file and then its error, when it arrives `piece` bytes at a time.
std::string read_in_pieces(const std::string& bytes, const app::Layout& layout, std::size_t piece) {
  const app::Source whole = app::Source::of_text("f", bytes);
  const app::Source source{"f", [&](std::span<char> buffer) {
                             return whole.read(buffer.first(std::min(piece, buffer.size())));
                           }};
  Takes piles;
  std::string takes;
  try {
    app::AmountReader reader(source, layout);
    while (const auto pile = layout.kind == Kind::takes ? std::nullopt : reader.next_pile()) {
      piles.push_back(static_cast<Pile>(*pile));
      reader.append_ready_piles(piles, piles.size() + 100);
    }
    while (const auto take = reader.next()) {
      takes += (take->take.is_negative ? "-" : "") +
               app::Amounts{take->take.places}.spell(take->take.units);
      if (take->supply) takes += ":" + std::to_string(*take->supply);
      takes +=
          take->cost ? "@" + app::Amounts{take->cost->places}.spell(take->cost->units) + " " : " ";
    }
  } catch (const InputError& error) {
    takes += error.what();
  }
  return joined(piles) + takes;
}

std::string read(const std::string& bytes, const app::Layout& layout = {}) {
  std::string result = read_in_pieces(bytes, layout, 1 << 20);
  CHECK(read_in_pieces(bytes, layout, 1) == result);
  return result;
}

std::string read_column(const std::string& bytes, const std::string& column) {
  return read(bytes, {.column = app::Column{column}});
}

std::string read_takes(const std::string& bytes, const std::string& column = "") {
  return read(bytes,
              {Kind::takes, column.empty() ? std::nullopt : std::optional(app::Column{column})});
}

void check_start(const std::string& bytes, const std::string& start) {
  CHECK(read(bytes).substr(0, start.size()) == start);
}

TEST_CASE("a file reads the same however it was saved") {
  for (const std::string& bytes : {"5\n37\n8\n"s,
                                   "5\r\n37\r\n8\r\n"s,
                                   "5\r37\r8"s,
                                   "\xEF\xBB\xBF"
                                   "5\n37\n8"s,
                                   "5\n37\n8\r\n\x1A"s,
                                   "5\n37\n8\x1A"s,
                                   "\xFF\xFE"
                                   "5\0\n\0"
                                   "3\0"
                                   "7\0\xA0\0 \0"
                                   "8\0"s,
                                   "\xFE\xFF\0"
                                   "5\0 \0"
                                   "3\0"
                                   "7\0\r\0"
                                   "8"s,
                                   "\n\n 5\t37 ; 8 ,,\n\n"s,
                                   "5,37,8"s,
                                   "5\u00A0\n\u202F37\n8"s,
                                   "5\xA0\n37\n8\xA0"s,
                                   "\"5\"\n37\n\n\" 8 \""s,
                                   "# piles\n5 # five\n37 #more\n#and\n####\n8"s,
                                   "+5\n37.0\n2^3"s,
                                   "5\n\xEF\xBB\xBF"
                                   "37\n8"s,
                                   "\u200B5\n\u200E37\u200B\n\xE2\x80\xAD"
                                   "8\xE2\x80\xAC"s,
                                   "$5\n$ 37\n$8.00"s,
                                   "5 \u20AC\n37,00\u20AC\n\u20AC8"s,
                                   "$5,$37,$8"s,
                                   "sep=;\n5;37;8"s}) {
    CHECK_MESSAGE(read(bytes) == "5 37 8 ", bytes);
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

TEST_CASE("titles are skipped, unless they may hold data") {
  for (const std::string& title :
       {"Bob's piles\n\n\"n\n"s, "Gr\xF6\xDF\xE9\n"s, "Sheet1\n-----\nPrice in $\n"s,
        "Report 2024\n\nn\n"s, "My piles,,\n,,\n"s}) {
    CHECK_MESSAGE(read(title + "5\n") == "5 ", title);
  }
  CHECK(read("\xFF\xFE\x3D\xD8\x00\xDE\n\0"
             "5\0"s) == "5 ");
  check_start("EUR 5\n6", "f, line 1: 'EUR 5' is ambiguous: if it is a title");
  for (const std::string cell : {"XYZ 12.00", "Rs.500", "R500", "kr12"}) {
    CHECK_MESSAGE(holds(read_takes("Acme," + cell + "\nB,20", "2"), "line 1: "), cell);
    CHECK_MESSAGE(holds(read_takes(cell + "\n20"), "line 1: "), cell);
  }
  CHECK(read_column("Statement 2024\nname;n\na;56", "2") == "56 ");
  CHECK(holds(read_column("Statement 2024\na;56", "2"), "line 1: 'Statement 2024' is ambiguous"));
  CHECK(read_takes("-\nname,amount\na,5", "amount") == "5 ");
  check_start("my coins: 1 5\n10", "f, line 1: 'my coins: 1 5' is ambiguous");
}

TEST_CASE("a number that a spreadsheet may have rounded is refused") {
  check_start("1.23457E+15\n", "f, line 1: '1.23457E+15' may have been rounded");
  CHECK(holds(read_takes("a;n\nb;1,23457E+15", "n"), "may have been rounded"));
  CHECK(holds(read("1e+06"), "may have been rounded"));
  CHECK(read("1e15\n2.5E+3\n3.700000e+01\n1.5e18") ==
        "1000000000000000 2500 37 1500000000000000000 ");
}

TEST_CASE("an error names the file, the line and the text, after the numbers before it") {
  check_start("5\r\n\r\nfive\n", "5 f, line 3: 'five' is not a number");
  check_start("5\n#DIV/0!\n6", "5 f, line 2: '#DIV/0!' is not a number");
  check_start("pile\n\uFF15\n6", "f, line 2: '\uFF15' is not a number");
  check_start("5 6 x", "5 6 f, line 1: 'x' is not a number");
  check_start("-5\n6", "f, line 1: '-5' is negative");
  check_start("2024-01-05\n6", "f, line 1: '2024-01-05' is not a number");
  check_start("piles\n", "f, line 1: 'piles' is not a number, and no line");
  check_start("5\n\"6\n", "5 f, line 2: '\"6' has no closing quote");
  check_start(
      "5\n\x1A"
      "6\n",
      "5 f, line 2: text follows a Ctrl-Z");
  check_start("5\0\n\0"s, "f, line 1: '5\\x00' is not text");
  check_start(std::string(4097, '0'), "f, line 1: '" + std::string(60, '0') + "...' is longer");
  CHECK(read(std::string(4096, '0')) == "0 ");
}

TEST_CASE("what may be data is never skipped") {
  for (const std::string cell : {"#SPILL!", "#WERT!", "#NV", "#YOK", "#N/D", "#\u00A1VALOR!",
                                 "#\u0417\u041D\u0410\u0427!"}) {
    check_start("5\n" + cell + "\n7", "5 f, line 2: '" + cell + "' is not a number");
  }
  for (const std::string cell : {"#N/A", "NaN", "NA", "null", "-inf", "NaT", "-", "?", "R$5", "[5]",
                                 "'5'", "5\u00A037", "3\u200B7", "Err:502"}) {
    CHECK_MESSAGE(holds(read("pile\n" + cell + "\n37"), "line 2: '" + cell + "' is not a number"),
                  cell);
  }
}

TEST_CASE("a line that may be one number is not split without a reason") {
  const std::string padding(30, '\n');  // The fast path needs bytes in hand.
  check_start("5\n6\n1 000" + padding, "5 6 f, line 3: '1 000' is ambiguous: for one number");
  check_start("5\n6\n12 345 678" + padding, "5 6 f, line 3: '12 345 678' is ambiguous");
  for (const std::string bytes :
       {"7\n1,000", "5\n37,00", "1 000\n5", "1 500\n5", "1,500", "1,500 2,500", "12,50;3,75",
        "250\n500\n1,250\n2,500", "1,2,5\n1,500", "0,25", "12,50\n3,75", "1,173.76", "1 250; 2 500",
        "1 250, 2 500", "Amount\n1 250", "amt\n12,50", "Amount\n1,250,500"}) {
    CHECK_MESSAGE(holds(read(bytes), "is ambiguous"), bytes);
    CHECK_MESSAGE(holds(read_takes(bytes), "is ambiguous"), bytes);
  }
  for (const std::string bytes : {"1 500", "0,25:3", "1,500:2"}) {
    CHECK_MESSAGE(holds(read_takes(bytes), "is ambiguous"), bytes);
  }
  CHECK(holds(read("1,173.76"), "for one number, write 1173.76;"));
  CHECK(read("100 200") == "100 200 ");
  CHECK(read("2\n100 200", {Kind::test}) == "2 100 200 ");
  CHECK(read("1, 500\n\"1,500\"\n1\u00A0500") == "1 500 1500 1500 ");
  CHECK(read_takes("100,200,500") == "100 200 500 ");
  CHECK(read_takes("3,5") == "3 5 ");
  CHECK(read_takes("1 2 5 10 20 50\n100 200 500") == "1 2 5 10 20 50 100 200 500 ");
}

TEST_CASE("an amount is spelled the same wherever it stands") {
  const app::Amounts cents{2, true, true};
  for (const std::string cell :
       {"$1,173.76", "+ \u00A31,173.76", "\u20B91,173.76", "1173.76 SEK", "USD 1,173.76",
        "1 173,76 \u20AC", "1\u202F173,76\u00A0\u20AC", "1'173.76", "1173.76"}) {
    INFO(cell);
    CHECK(cents.parse(cell) == 117376);
    CHECK(read_takes('"' + cell + "\"\n") == "1173.76 ");
    CHECK(read_takes("a,n\nb,\"" + cell + "\"", "n") == "1173.76 ");
    CHECK(read_takes("a;" + cell, "2") == "1173.76 ");
  }
  for (const std::string line : {"$1,173.76", "\2431,173.76", "1.173,76 \x80", "1 173,76 \u20AC"}) {
    CHECK_MESSAGE(read_takes(line) == "1173.76 ", line);
  }
  CHECK(holds(read_takes("n\n5 SEK\n6 NOK", "n"), "line 3: '6 NOK' is not in the currency"));
  CHECK(holds(read_takes("n\n5 MIO", "n"), "line 2: '5 MIO' is not a number"));
  CHECK(cents.parse("\u20B91,23,456") == 12345600);
  CHECK(holds(read_takes("$5\n\u20AC6"), "line 2: '\u20AC6' is not in the currency"));
}

TEST_CASE("a negative amount is neither read as positive nor skipped") {
  const app::Amounts cents{2, true, true};
  for (const std::string cell : {"(45.50)", "$(45.50)", "($45.50)", "45.50-", "-$45.50", "$-45.50",
                                 "\u221245.50", "\u201345.50", "45,50- \u20AC", "-3", "(3)"}) {
    INFO(cell);
    const std::string value = holds(cell, "45") ? "-45.50" : "-3";
    CHECK(read_takes("a;n\nb;7\nc;" + cell + "\nd;8", "n") == "7 " + value + " 8 ");
    CHECK(read_takes(cell + "\n8") == value + " 8 ");
    CHECK(holds(read(cell + "\n8"), "is negative"));
    CHECK_THROWS_AS((void)cents.parse(cell), InputError);
  }
}

TEST_CASE("the decimal mark is settled once for a column") {
  CHECK(read_takes("a\tn\nw\t$1,250", "n") == "1250 ");
  CHECK(read_takes("a\tn\nw\t1,250\nx\t0.50", "n") == "1250 0.50 ");
  CHECK(read_takes("a\tn\nw\t1,250\nx\t0,50", "n") == "1.250 0.50 ");
  CHECK(read_takes("a;n\nw;1.250\nx;7\ny;12,50", "n") == "1250 7 12.50 ");
  CHECK(read_takes("a,n\nw,\"1,250\"\nx,\"12,50\"", "n") == "1.250 12.50 ");
  CHECK(read_column("a,\"1,000\"", "2") == "1000 ");
  CHECK(holds(read_takes("a;n\nw;1,250\nx;7", "n"),
              "line 2: '1,250' is ambiguous: it could mean 1.25 or 1250"));
  CHECK(holds(read_takes("a;n\nw;12,50\nx;3.75", "n"),
              "line 3: '3.75' does not have the decimal mark"));
  const auto with_places = [](unsigned places) {
    return read("a;n\nw;1,250", {Kind::takes, app::Column{"n"}, {places, true, true}});
  };
  CHECK(holds(with_places(2), "ambiguous"));
  CHECK(with_places(3) == "1.250 ");
}

TEST_CASE("a column reads the same however the table was saved") {
  for (const std::string table :
       {"id,n\n1,5\n2,37\n", "id;n\r\n1,5;5\r\n\r\n;\r\n2;37", "# c\nid\tn\na b\t5\n# c\nc, d\t37",
        "  id   n\n 1  5\n 2 37 ", "id n\n#1 5 # five\n# a comment here\n2 37",
        "My report,\n,\n\"id\",\"n\"\r\"a,\"\"b\nc\",\"5\"\r6\" nail,37\x1A", "n\n5\n37", "5\n37",
        "id,n,note,qty\n#7,5,\"a\nb\",12\n#8,37", "id,n\n\"#7\n\",5\n# note\nb,37",
        "sep=,\nid,n\na;x,5\nb,37", "a;b,n\nx;y,5\nz,37", "id,n\n1,5,\n2,37,", ",n\n0,5\n1,37"}) {
    for (const std::string column : {"2", "n", "N"}) {
      CHECK_MESSAGE(read_column(table, column) == "5 37 ", table, " ", column);
    }
  }
  CHECK(read_column("id,note,amount,qty\n#7,\"a\nb\",5,12", "amount") == "5 ");
  CHECK(read_column("id,note,amount,qty\n#7,\"a\nb\",5,12", "3") == "5 ");
  CHECK(read_column("#ff0000,10\n#00ff00,22", "2") == "10 22 ");
  CHECK(read_column("sep=,\na;x,10", "2") == "10 ");
  CHECK(read_takes("Betrag\n12,50\n1.000", "betrag") == "12.50 1000 ");
  CHECK(read_takes("#b-file 1\n0 0\n1 1\n2 18446744073709551616\n4 7", "2") == "1 7 ");
}

TEST_CASE("among takes, an empty cell is nothing, and so is a zero in a column without a cost") {
  CHECK(read_takes("0\n5") == "0 5 ");
  CHECK(read("n,cost\n0,3\n4,5", {Kind::takes, app::Column{"n", {}, "cost"}}) == "0@3 4@5 ");
  CHECK(read_takes("day,debit,credit\n1,,9\n2,5.25,\n3,0.00,\n4, $-   ,\n5,7,", "debit") ==
        "5.25 7 ");
}

TEST_CASE("a row that is the sum of those above, and looks it, is no data") {
  CHECK(read_takes("coin,note\n2,old\n3,\n5,", "coin") == "2 3 5 ");
  const std::string rows = "item,n,note\na,10,x\nb,22,\n";
  for (const std::string total : {"Total,32,", "Grand total:,32.00,x\n\n", ",32,", "SUM,32",
                                  "Gesamt,32,", "Balance,32,", "Total expenses,32,"}) {
    CHECK_MESSAGE(read_takes(rows + total, "n") == "10 22 ", total);
    CHECK_MESSAGE(read_column(rows + total, "2") == "10 22 ", total);
  }
  for (const std::string row : {"c,32,", "Summer,32,", ",32,x"}) {
    CHECK_MESSAGE(read_takes(rows + row, "n") == "10 22 32 ", row);
  }
  CHECK(read_takes(rows + "Total,32,\nc,1,", "n") == "10 22 1 ");
  CHECK(read_takes("n,\n10,\n22,\n32,", "n") == "10 22 32 ");
  CHECK(read("a,n,times\nb,10,2\nc,5,3\nTotal,35,5", {Kind::takes, app::Column{"n", "times"}}) ==
        "10:2 5:3 ");
}

TEST_CASE("subtotals are no data, and a note names the line of each") {
  for (const auto& [acme, beta] : {std::pair{"Total for Acme", "Total for Beta"},
                                   {"Acme Total", "Beta Total"},
                                   {"Total Acme", "Total Beta"},
                                   {"Subtotal", "Subtotal"}}) {
    std::string notes;
    const app::Layout layout{Kind::takes, app::Column{"amount"}, {}, [&](const std::string& note) {
                               notes += note.substr(0, note.find(':') + 1);
                             }};
    const std::string table = "id,who,amount\nB-1,Beta,300\n"s + beta +
                              ",,300\nA-1,Acme,120.00\nA-2,Acme,75.25\n" + acme +
                              ",,195.25\nGrand Total,,495.25\n";
    CHECK(read_in_pieces(table, layout, 100) == "300 120.00 75.25 ");
    CHECK(notes == "f, line 3:f, line 6:f, line 7:");
  }
}

TEST_CASE("a row that only has the word total or sum in its name is data") {
  const auto amounts = [](const std::string& rows) { return read_takes("name,n\n" + rows, "n"); };
  CHECK(amounts("Total Gas Ltd,50\nTotal Gas Ltd,50") == "50 50 ");
  CHECK(amounts("Total Gas Ltd,50\nShell,20\nTotal Gas Ltd,70") == "50 20 70 ");
  CHECK(amounts("Rent,500\nlump sum,500") == "500 500 ");
  CHECK(amounts("a,100\nb,200\nc,300") == "100 200 300 ");
  const std::string header = "id,who,stage,n\n";
  CHECK(read_takes(header + "A,Acme,Deposit,250\nB,Acme,Interim,250\nC,Acme,Balance,500\nD,B,x,7",
                   "n") == "250 250 500 7 ");
  CHECK(read_takes(header + "A,Acme,Balance,500\nB,Bolt,Deposit,70", "n") == "500 70 ");
  CHECK(read_takes(header + "A,Ann,paid,100\nB,Bob,paid,150\nC,Cy,,250\nD,Di,,75", "n") ==
        "100 150 250 75 ");
}

TEST_CASE("a row that may be a total or data is refused with its line") {
  for (const auto& [rows, line] : std::vector<std::pair<std::string, std::string>>{
           {"Total,32\na,10\nb,22", "2"},
           {"Total expenses,32\na,10\nb,22", "2"},
           {"a,10.00\nb,22.00\nTotal,32.01", "4"},
           {"a,10.00\nb,22.00\nAcme Total,31.99", "4"},
           {"a,10\nb,22\nBalance,-32", "4"},
           {"a,200\nb,300\nlump sum,500", "4"},
           {"Deposit,500\nBalance,500", "3"},
           {"Shell,50\nTotal Gas Ltd,50", "3"},
           {"a,10\nb,22\n,32\nc,5\n,7", "6"},
           {"a,120\nb,75\nc,-45\nTotal debits,195\nTotal credits,-45", "6"},
           {"a,120\nb,75\nTotal (GBP),215", "4"},
           {"Acme Total,195\na,120\nb,75\nc,3", "2"},
           {"Balance brought forward,1000\na,120", "2"},
           {"Acme,195\n,120\n,70\n,5\nBolt,1", "2"},
           {"a,120.00\nb,75.25\nYhteens\u00E4,195.25", "4"}}) {
    const std::string result = read_takes("name,n\n" + rows, "n");
    CHECK_MESSAGE(holds(result, "f, line " + line + ": the row "), result);
  }
  CHECK(holds(read_takes("id,who,n\nA-1,a,10\nA-2,b,40\nA-3,Total Gas Ltd,50", "n"), "line 4: "));
  for (const std::string name : {"Grand Total", "Closing Balance", "Ending balance as of 1/31"}) {
    CHECK(holds(read_takes("day,who,n\n2024-01-02,a,120\n2024-01-31," + name + ",295", "n"),
                "line 3: "));
  }
}

TEST_CASE("no pile and no supply vanishes") {
  for (const std::string cell : {"TBD", "ask Ann", "", "\"\""}) {
    for (const std::string& piles : {"amount\n" + cell + "\n20", "amount\n5\n" + cell + "\n20"}) {
      for (const std::string& result :
           {read(piles), read_column(piles, "amount"), read_column(piles, "1")}) {
        CHECK_MESSAGE((holds(result, "f, line ") && !holds(result, "20 ")), piles, result);
      }
    }
  }
  CHECK(holds(read_column("name,amount\nAnn,later\nBob,20", "2"), "line 2: 'later' is not a"));
  CHECK(holds(read_column("a,n\nx,20\n\ny,\nz,", "n"), "line 4: column n is empty"));
  CHECK(holds(read_takes("day,who,n\n1/2,a,10.00\n\n1/3,25.00", "n"), "line 4: "));
  const app::Layout stock{Kind::takes, app::Column{"coin", "n"}};
  CHECK(holds(read("coin,n\n5,1\n,3", stock), "line 3: column coin is empty"));
  CHECK(read("name,coin,n\na,5,1\nb,,\nTotal,,1", stock) == "5:1 ");
}

TEST_CASE("the header settles the separator and the encoding, and a footer is no data") {
  CHECK(read_takes("id,name,amount\n1,\"Soap; \",4.25\n2,\"Tab\t\",5", "amount") == "4.25 5 ");
  CHECK(read_takes("id,name,amount\n1,\"Soap; \",4.25", "3") == "4.25 ");
  CHECK(read_takes("Date;D\xE9"
                   "bit\nx;4,25 \x80",
                   "D\u00E9bit") == "4.25 ");
  CHECK(read_takes("name,n\na,5\n\nThank you\nPage 1 of 1,\n", "n") == "5 ");
  CHECK(
      holds(read_takes("name,n\na,5\n\nThank you\nb,6", "n"), "line 4: 'Thank you' has no column"));
  CHECK(holds(read_takes("name,n\na,5\n\nb,#N/A", "n"), "line 4: '#N/A' is not a number"));
  CHECK(holds(read("PK\x03\x04\x14\0\0"s), "save the sheet as CSV"));
  CHECK(holds(read("\xFF\xFE\x00\xDC\n\0"s), "UTF-16, but is broken"));
  CHECK(read_takes("Open items\nDate,Amount Due\nx,5\ny,6", "amount") ==
        "f, line 2: no column is headed 'amount'; give one of 'Date', 'Amount Due', or a number "
        "from 1");
}

TEST_CASE("a column with a gap, or whose cells may have moved, is refused with its line") {
  CHECK(holds(read_column("id,n\n1,5\n2,\n3,55", "n"), "5 f, line 3: column n is empty"));
  CHECK(holds(read_column("id,n\nAnn,\nBob,5", "2"), "line 2: column 2 is empty"));
  CHECK(holds(read_column("Ann,\nBob,5", "2"), "line 1: column 2 is empty"));
  CHECK(holds(read_column("\"a\nb\",5\n2\n", "2"), "5 f, line 3: '2' has no column 2"));
  CHECK(holds(read_column("id,n\n1,five\n2,5", "2"), "line 2: 'five' is not a number"));
  CHECK(holds(read_column("1,5\n2,#N/A", "2"), "line 2: '#N/A' is not a number"));
  CHECK(holds(read_column("id,n\n1,5", "pile"), "headed 'pile'"));
  CHECK(holds(read_column("n,n\n1,5", "n"), "several columns"));
  CHECK(holds(read_column(",0\n0,5\n1,37", "2"), "as a header may"));
  for (const std::string table : {"id,n\na,1,25", "a,n,note\na,5,\nb,1,250.00,", "a,5\nb,1,250",
                                  "city n\nRome 4\nNew 5 York 7"}) {
    CHECK_MESSAGE(holds(read_takes(table, "2"), "cells, but one above has"), table);
  }
  for (const std::string rows : {"Acme,1,250.00,\nB,2,100.00,", "Acme,1,250.00\nB,20.00"}) {
    CHECK_MESSAGE(holds(read_takes("a,n,note\n" + rows, "n"), "'1,250.00' is ambiguous"), rows);
  }
  CHECK(holds(read_takes("id,name,n\n#45,Ann,10\n#46,Smith, John,500", "n"),
              "line 3: the row has 4"));
  for (const std::string rows :
       {"a,500\nb,1,250", "b,1,250\na,500", "a,500,x\nb,1,250", "b,1,250\na,500,x"}) {
    CHECK_MESSAGE(holds(read_takes("name,n,note\n" + rows, "n"), "'1,250' is ambiguous"), rows);
  }
  CHECK(read_takes("name,n,note\na,500\nb,20,paid late", "n") == "500 20 ");
  CHECK(holds(read_takes("name amount\nAnn 1,250.00", "2"), "'1,250.00' is ambiguous"));
  CHECK(read_takes("Visa, 4514, , GOJEK 8.10 SGD, -7.91", "5") == "-7.91 ");
  CHECK(read_takes("n,price\n1,250.00\n2,100.00", "n") == "1 2 ");
  CHECK(holds(read_takes("d,n\n\"Big,5\nB,7\n\"C\",1", "n"), "stray quote"));
}

TEST_CASE("--column 1 does not cut the amounts of a file that has one column") {
  for (const std::string bytes : {"1,371.22\r\n4,408.10", "582,98\n3,05", "3.524.014,02\n4.544,87",
                                  "451 379\n49 112", "Betrag\n12,50\n3,75", "$1,173.76"}) {
    INFO(bytes);
    CHECK(read_takes(bytes, "1").starts_with("f, line "));
    CHECK(read(bytes, {Kind::piles, app::Column{"1"}, {2, true, true}}).starts_with("f, line "));
  }
  CHECK(read_takes("25.64 \u20AC\n1 250 \u20AC", "1") == "25.64 1250 ");
  CHECK(read_takes("451 379\n49 12", "1") == "451 49 ");
  CHECK(read_column("1,5\n2,37", "1") == "1 2 ");
  CHECK(read("1,5\n2,37", {Kind::takes, app::Column{"1", "2"}}) == "1:5 2:37 ");
}

TEST_CASE("a table is refused, and a ragged list is not") {
  check_start("1 1\n2 1\n3 2\n", "f, line 2: this is a table");
  for (const std::string table :
       {"n,moves\n# c\n1,1\n\n2,1", ",0\n0,5\n1,37", "id,n\n1,5\n2,\n3,55", "id,n\n1,\n2,\n",
        "1;5\n2;", "1,5\n2,37", "a,5\nb,6"}) {
    CHECK_MESSAGE(holds(read(table), " --column"), table);
  }
  CHECK(read("\tn\n\t5\n\t37") == "5 37 ");
  CHECK(read("5,\n37,\n") == "5 37 ");
  CHECK(read("1 2\n3\n4 5") == "1 2 3 4 5 ");
  CHECK(read("1 2\n3 4 5") == "1 2 3 4 5 ");
  std::string long_line;
  for (int count = 0; count < 70000; ++count) long_line += "1 ";
  CHECK((read(long_line) == long_line));
  CHECK(holds(read(long_line + "\n" + long_line), "this is a table"));
}

}  // namespace
}  // namespace stones::test
