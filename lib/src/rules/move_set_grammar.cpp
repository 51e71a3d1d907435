#include <array>
#include <string>
#include <utility>

#include "rules/terms.hpp"
#include "stones/errors.hpp"
#include "stones/move_set.hpp"
#include "stones/number.hpp"
#include "text.hpp"

namespace stones {
namespace {

using detail::Family;
using detail::quote;
using detail::Span;
using detail::Terms;
using Kind = Family::Kind;

constexpr std::string_view grammar =
    "a set is a comma-separated union of 25, 1..3, 2^k, 25*100^k, k^3, squares, cubes, "
    "triangular, fibonacci, factorials, primes and @FILE";

constexpr std::array<std::pair<std::string_view, Family>, 6> words{{
    {"squares", {Kind::polynomial, 2}},
    {"cubes", {Kind::polynomial, 3}},
    {"triangular", {Kind::triangular}},
    {"fibonacci", {Kind::fibonacci}},
    {"factorials", {Kind::factorials}},
    {"primes", {Kind::primes}},
}};

/// A base or an exponent. It may not be a power itself, since 2^3^k reads two ways.
Pile parse_operand(std::string_view text, std::string_view term) {
  if (text.find('^') != std::string_view::npos) {
    throw InputError(quote(term) + " is a power of a power");
  }
  return parse_number(text);
}

/// Reads `B^k` or `C*B^k`, given the part before `^k`.
Family parse_geometric(std::string_view head, std::string_view term) {
  const std::size_t star = head.find('*');
  if (star == std::string_view::npos) return {Kind::geometric, parse_operand(head, term)};
  return {Kind::geometric, parse_operand(head.substr(star + 1), term),
          parse_number(head.substr(0, star))};
}

void add_term(Terms& terms, std::string_view term) {
  if (term.empty()) throw InputError("a set or one of its terms is empty");
  std::string text = detail::ascii_lower(term);
  for (std::size_t at = 0; (at = text.find("**")) != std::string::npos;) {
    text.replace(at, 2, 1, '^');
  }

  for (const auto& [word, family] : words) {
    if (text == word) return terms.add(family);
  }
  if (text.starts_with("k^")) {
    return terms.add(Family{Kind::polynomial, parse_operand(text.substr(2), term)});
  }
  if (text.ends_with("^k")) {
    return terms.add(parse_geometric(text.substr(0, text.size() - 2), term));
  }
  if (text[0] >= 'a' && text[0] <= 'z') throw InputError("unknown word " + quote(term));

  const std::size_t dots = term.find("..");
  const Pile low = parse_number(term.substr(0, dots));
  terms.add(Span{low, dots == std::string_view::npos ? low : parse_number(term.substr(dots + 2))});
}

template <class Add>
void show_grammar_on_error(const std::string& context, const Add& add) {
  try {
    add();
  } catch (const InputError& error) {
    throw InputError(context + error.what() + "; " + std::string(grammar));
  }
}

}  // namespace

MoveSet MoveSet::parse(std::string_view text, const ListReader& read_list) {
  Terms terms;
  for (const std::string_view term : detail::split_at_commas(text)) {
    if (term.size() > 1 && term[0] == '@') {
      if (!read_list) throw InputError(quote(term) + " needs a function that reads the list");
      const std::vector<Pile> takes = read_list(std::string(term.substr(1)));
      show_grammar_on_error(detail::escape(term) + ": ", [&] { terms.add(takes); });
    } else {
      show_grammar_on_error("", [&] { add_term(terms, term); });
    }
  }
  return MoveSet(std::move(terms));
}

}  // namespace stones
