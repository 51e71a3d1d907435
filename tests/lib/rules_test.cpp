#include <doctest/doctest.h>

#include <map>
#include <set>

#include "reference.hpp"

namespace stones::test {
namespace {

template <class Parse>
void check_refusals(const std::map<std::string, std::string>& causes, const Parse& parse) {
  for (const auto& [text, cause] : causes) {
    std::string message = "accepted";
    try {
      parse(text);
    } catch (const InputError& error) {
      message = error.what();
    }
    const std::string summary = std::string(text).append(": ").append(message);
    CHECK_MESSAGE(message.find(cause) != std::string::npos, summary);
  }
}

std::string members(const std::string& set, Pile last) {
  Takes takes;
  const MoveSet parsed = MoveSet::parse(set, {.min_take = 1});
  for (Pile take = 0; take <= last; ++take) {
    if (parsed.contains(take)) takes.push_back(take);
  }
  return joined(takes);
}

TEST_CASE("numbers read the same in every spelling") {
  const std::map<std::string, Pile> values{{"0", 0},
                                           {"+37", 37},
                                           {"010", 10},
                                           {"37.0", 37},
                                           {"37.0000", 37},
                                           {"1_000", 1000},
                                           {"1e6", 1000000},
                                           {"2.5E+3", 2500},
                                           {"1.000e3", 1000},
                                           {"1500e-2", 15},
                                           {"2^10", 1024},
                                           {"2**10", 1024},
                                           {"1e9+7", 1000000007},
                                           {"10^18+9", 1000000000000000009},
                                           {"2^64-1", largest},
                                           {"18446744073709551615", largest},
                                           {"1.8446744073709551615e19", largest},
                                           {"10,000", 10000},
                                           {"5+1", 6},
                                           {"2^3^2", 512},
                                           {"3*2^20+1", 3145729},
                                           {"(10^18-1)/9", 111111111111111111},
                                           {"2^64 - 1e9", largest - 999999999},
                                           {"-2^2+5", 1},
                                           {"(7/2)*2", 7},
                                           {"(8/4/2)", 1},
                                           {"(9-3-2)", 4},
                                           {std::string(32, '(') + "5" + std::string(32, ')'), 5},
                                           {"1\u00A0000\u202F000", 1000000},
                                           {"0e99999999999999999999", 0},
                                           {"1^99999999999999999999", 1},
                                           {std::string(100, '0') + "5", 5}};
  for (const auto& entry : values) {
    CHECK_MESSAGE(parse_number(entry.first) == entry.second, entry.first);
  }
}

TEST_CASE("a bad number is refused by name") {
  check_refusals({{"", "empty"},
                  {"-1", "negative"},
                  {"\u22125", "negative"},
                  {"2^3-9", "negative"},
                  {"2.5", "fractional"},
                  {"1e-1", "fractional"},
                  {"2^-1", "fractional"},
                  {"1.25e1", "fractional"},
                  {"2^64", "too large"},
                  {"18446744073709551616", "too large"},
                  {"1e20", "too large"},
                  {"2^128", "too large"},
                  {"2^999-1", "too large"},
                  {std::string(200, '9'), "too large"},
                  {"10.000", "10 or 10000"},
                  {"1.500", "1.5 or 1500"},
                  {"2024-01-05", "not a number"},
                  {"12-25", "date"},
                  {"2026/12/25", "date"},
                  {"10^3/7", "fractional"},
                  {"0.25", "fractional"},
                  {"1/(2-2)", "divides by zero"},
                  {"4^(1/2)", "fractional exponent"},
                  {"9^9^9", "too large"},
                  {"(5", "not a number"},
                  {"5++1", "not a number"},
                  {"2*k", "not a number"},
                  {std::string(33, '(') + "5" + std::string(33, ')'), "nests"},
                  {"0x10", "not a number"},
                  {"1,00", "not a number"},
                  {"1__0", "not a number"},
                  {"1_", "not a number"},
                  {"e5", "not a number"},
                  {"1e", "not a number"},
                  {".", "not a number"},
                  {"0^0", "no value"},
                  {"a\x1B", "'a\\x1b'"}},
                 parse_number);
}

TEST_CASE("each term of a set has its members") {
  CHECK(members("25, 3..5,4,1", 30) == "1 3 4 5 25 ");
  CHECK(members("6^k,9**K", 90) == "1 6 9 36 81 ");
  CHECK(members("25*100^k", 3000) == "25 2500 ");
  CHECK(members("k^4", 100) == "1 16 81 ");
  CHECK(members("k^1", 4) == "1 2 3 4 ");
  CHECK(members("Squares,cubes", 30) == "1 4 8 9 16 25 27 ");
  CHECK(members("triangular", 21) == "1 3 6 10 15 21 ");
  CHECK(members("fibonacci", 40) == "1 2 3 5 8 13 21 34 ");
  CHECK(members("factorials", 720) == "1 2 6 24 120 720 ");
  CHECK(members("primes", 50) == "2 3 5 7 11 13 17 19 23 29 31 37 41 43 47 ");
  const auto list = [](const std::string& name, Count supply, const Visitor<MoveSet::Listed>& add) {
    add({name.size(), supply});
    add({9, supply});
  };
  CHECK(MoveSet::parse("@four", {.read_list = list}).largest_up_to(8) == 4);
}

TEST_CASE("a formula's members are its whole values from 1 up") {
  CHECK(members("k*(3*k-1)/2", 40) == "1 5 12 22 35 ");
  CHECK(members("10*n + 9", 30) == "9 19 29 ");
  CHECK(members("(k-3)^2+1", 20) == "1 2 5 10 17 ");
  CHECK(members("k^2/4", 20) == "1 4 9 16 ");
  CHECK(members("k-1e18", 3) == "1 2 3 ");
  CHECK(members("2^k-1", 40) == "1 3 7 15 31 ");
  CHECK(members("2^a*3^b", 20) == "1 2 3 4 6 8 9 12 16 18 ");
  CHECK(members("(10^k-1)/9", 200) == "1 11 111 ");
  CHECK(members("2^(2*k-1)", 40) == "2 8 32 ");
  CHECK(members("10-2^k", 40) == "2 6 8 9 ");
  CHECK(members("[1, 2, 5],7", 40) == "1 2 5 7 ");
  CHECK(MoveSet::parse("2^a*3^b").describe(1944) == "2^3*3^5");
  CHECK(MoveSet::parse("k*(3*k-1)/2").describe(35) == "5*(3*5-1)/2");
  CHECK(MoveSet::parse("(10^k-1)/9").describe(111) == "(10^3-1)/9");
}

TEST_CASE("random polynomials have the members that evaluating them gives") {
  Dice dice(19);
  for (int round = 0; round < 300; ++round) {
    const auto part = [&](Pile most) {
      return static_cast<long>(dice.between(0, 2 * most)) - static_cast<long>(most);
    };
    const long cubic = round % 3 == 0 ? 1 : 0;
    const long square = cubic > 0 ? part(9) : round % 3 - 1;
    const long linear = cubic + square > 0 || cubic > 0 ? part(30) : 1 + std::abs(part(9));
    const long constant = part(50);
    const long divisor = 1 + std::abs(part(5));
    const std::string text = "(" + std::to_string(cubic) + "*k^3+(" + std::to_string(square) +
                             ")*k^2+(" + std::to_string(linear) + ")*k+(" +
                             std::to_string(constant) + "))/" + std::to_string(divisor);
    std::set<Pile> expected;
    for (long k = 0; k < 4000; ++k) {
      const long value = ((cubic * k + square) * k + linear) * k + constant;
      if (value > 0 && value % divisor == 0 && value / divisor <= 500) {
        expected.insert(static_cast<Pile>(value / divisor));
      }
    }
    if (expected.empty()) continue;
    CHECK_MESSAGE(members(text, 500) == joined(Takes(expected.begin(), expected.end())), text);
  }
}

TEST_CASE("operators have their usual precedence, whatever the letter") {
  CHECK(members("1e1+7*2^k", 70) == "17 24 38 66 ");
  CHECK(members("1e1+7*2^n", 70) == "17 24 38 66 ");
  CHECK(members("k^2e0+1", 10) == "1 2 5 10 ");
}

TEST_CASE("supplies of listed amounts add up, and otherwise the largest counts") {
  const auto supply = [](const char* set, Pile take, std::optional<Count> each = {}) {
    return MoveSet::parse(set, {.supply = each}).supply(take);
  };
  CHECK(supply("5,5,25", 5, 1) == 2);
  CHECK(supply("2^k,factorials", 2, 1) == 1);
  CHECK(supply("4:1,4:1,2^k:3,[1..9]:2", 4) == 3);
  CHECK(supply("[1..9]:2,squares:5", 4) == 5);
  CHECK(supply("[1..9]:2,[3..4]:7", 5) == 2);
  CHECK(supply("[5:1,7]:3", 5) == 1);
  CHECK(supply("5:0,7", 5) == 0);
  CHECK(supply("5:2,5", 5) == std::nullopt);
  CHECK(supply("5:2^63,5:2^63", 5) == std::nullopt);
  check_refusals({{"5:", "'5:' has a bad supply"},
                  {"5:-1", "bad supply"},
                  {"5:2:3", "bad supply"},
                  {"1..9:2", "[1..9]:2"}},
                 [](const std::string& text) { return MoveSet::parse(text, {}); });
}

TEST_CASE("families are right at the top of the range") {
  const auto top = [](const char* set) { return MoveSet::parse(set).largest_up_to(largest); };
  CHECK(top("squares") == Pile{4294967295} * 4294967295);
  CHECK(top("cubes") == Pile{2642245} * 2642245 * 2642245);
  CHECK(top("triangular") == Pile{6074000999} * 3037000500);
  CHECK(top("k^63") == Pile{1} << 63);
  CHECK(top("fibonacci") == 12200160415121876738U);
  CHECK(top("factorials") == 2432902008176640000);
  CHECK(top("primes") == largest - 58);
  // Strong pseudoprimes to the first four and the first nine prime bases.
  CHECK_FALSE(MoveSet::parse("primes").contains(3215031751));
  CHECK_FALSE(MoveSet::parse("primes").contains(3825123056546413051));
}

TEST_CASE("a take is described by its family") {
  const MoveSet set = MoveSet::parse("7,2^k,25*100^k,cubes,fibonacci,factorials,triangular");
  const Takes takes{32, 2500, 27, 34, 120, 10};
  std::vector<std::string> names;
  for (const Pile take : takes) names.push_back(set.describe(take));
  CHECK(joined(names) == "2^5 25*100^1 3^3 F(9) 5! T(4) ");
  CHECK(set.describe(7).empty());
}

TEST_CASE("a bad set is refused with its cause") {
  check_refusals({{"", "empty"},
                  {"1,,2", "empty"},
                  {"6@3,9", "only some takes have a cost"},
                  {"6@3:2", "write it last"},
                  {"0*2^k", "does not grow"},
                  {"5..3", "backwards"},
                  {"1^k", "2 or more"},
                  {"k^0", "1 or more"},
                  {"evens", "'evens' is an unknown word"},
                  {"2^3^k", "power of a power"},
                  {"10k+9", "10000 or 10*k"},
                  {"2^k*3^k", "6^k or 2^a*3^b"},
                  {"2^k+3^k", "@FILE"},
                  {"k*2^k", "@FILE"},
                  {"a*b", "@FILE"},
                  {"100-k^2", "does not grow"},
                  {"k-k+5", "does not grow"},
                  {"2^k/3", "no value that"},
                  {"7,k^2/0", "'k^2/0' divides by zero"},
                  {"2^e", "not a number"},
                  {"1..x", "'1..x'"},
                  {"[1,2", "bracket"},
                  {"k^70+1", "degree"},
                  {"k^1e18", "degree"},
                  {"2^p-1", "primes"},
                  {"1,000", "ambiguous"},
                  {"@list", "reads the list"}},
                 [](const std::string& text) { return MoveSet::parse(text); });
}

TEST_CASE("a game keeps its constraints") {
  CHECK_THROWS_AS((void)Game::from_bases({}), InputError);
  CHECK_THROWS_AS((void)Game::from_bases({1}), InputError);
  CHECK_THROWS_AS((void)Game::from_bases(Takes(17, 2)), InputError);
  CHECK_THROWS_AS((void)Game().with_max_take(0), InputError);
  CHECK_THROWS_AS((void)Game().starting_with(2), InputError);
  CHECK_THROWS_AS((void)MoveSet::of({}), InputError);
  CHECK(Game().starting_with(1).with_max_take(80).moves(0).largest_up_to(largest) == 27);
}

}  // namespace
}  // namespace stones::test
