// set = item {"," item}        item = (term | "[" term {"," term} "]") [":" supply] ["@" cost]
#include <algorithm>
#include <string>
#include <utility>

#include "rules/set_builder.hpp"
#include "stones/errors.hpp"
#include "stones/game.hpp"
#include "text.hpp"

namespace stones {
namespace detail {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

Pile read_number(std::string_view text) { return whole_value(parse_formula(text, false)); }

Amount read_signed(std::string_view text) {
  const Formula number = parse_formula(text, false);
  if (number.coefficients[0].top() >= 0) return whole_value(number);
  return -Amount{whole_value(multiply(number, {{-1}}))};
}

class SetParser {
 public:
  SetParser(std::string_view text, const MoveSet::Notation& notation)
      : builder(notation), notation_(notation) {
    const std::vector<std::string_view> pieces = split_list(text);
    const Tags plain{notation_.supply.value_or(unlimited)};
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
      if (piece->starts_with('[')) {
        const auto last = std::find_if(piece, pieces.end(), closes_list);
        const std::string_view end = last == pieces.end() ? pieces.back() : *last;
        const std::string_view list(
            piece->data(), static_cast<std::size_t>(end.data() + end.size() - piece->data()));
        quoting(list, [&] {
          if (last == pieces.end()) throw Formula::Fault{"has no closing bracket"};
          add_list(list, plain);
        });
        piece = last;
      } else {
        add_term(*piece, plain);
      }
    }
  }

  SetBuilder builder;
  std::string fault_beside_decimals;  ///< Of its first range or family.

 private:
  using Tags = SetBuilder::Tags;

  static bool closes_list(std::string_view piece) {
    const std::size_t bracket = piece.rfind(']');
    if (bracket == nowhere) return false;
    const std::string_view after = trim(piece.substr(bracket + 1));
    return after.empty() || after[0] == ':' || after[0] == '@';
  }

  template <class Add>
  static void quoting(std::string_view term, const Add& add) {
    try {
      add();
    } catch (const Formula::Fault& fault) {
      throw InputError(fault.about(term));
    } catch (const Fraction::Overflow&) {
      throw InputError(
          Formula::Fault{"is too large; the steps of a formula go up to 2^120"}.about(term));
    }
  }

  /// Cuts ":N" and "@COST" off the text from `start` on. Returns whether it had a supply.
  bool cut_tags(std::string_view& text, std::size_t start, Tags& tags) const {
    if (const std::size_t at = text.find('@', start); at != nowhere) {
      const std::string_view cost = trim(text.substr(at + 1));
      if (cost.empty() || cost.find_first_of(":@") != nowhere) {
        throw Formula::Fault{"has a bad cost; write it last, as in 6@3 or 6:2@3"};
      }
      tags.cost = notation_.read_cost ? notation_.read_cost(cost) : parse_decimal(cost);
      text = trim(text.substr(0, at));
    }
    const std::size_t colon = text.find(':', start);
    if (colon == nowhere) return false;
    try {
      tags.supply = read_number(text.substr(colon + 1));
    } catch (const Formula::Fault&) {
      throw Formula::Fault{
          "has a bad supply; write one whole number from 0 after the colon, as in 5:2"};
    }
    text = trim(text.substr(0, colon));
    return true;
  }

  void add_list(std::string_view list, Tags tags) {
    cut_tags(list, list.rfind(']'), tags);
    for (const std::string_view term : split_list(list.substr(1, list.size() - 2))) {
      add_term(term, tags);
    }
  }

  void add_term(std::string_view term, Tags tags) {
    if (term.empty()) {
      throw InputError("a set or one of its terms is empty; write one like 1,5,10 or 1..3 or 2^k");
    }
    quoting(term, [&] {
      if (term.size() > 1 && term[0] == '@') return add_file(std::string(term.substr(1)), tags);
      std::string_view text = term;
      const bool has_supply = cut_tags(text, 1, tags);
      const std::size_t dots = text.find("..");
      if (dots == nowhere) return add_formula(text, tags);
      note_symbolic(term, "a range");
      const Amount low = read_signed(text.substr(0, dots));
      const Amount high = read_signed(text.substr(dots + 2));
      if (low > high) throw Formula::Fault{"runs backwards"};
      builder.add_range(low, high, tags);
      if (!has_supply) return;
      const std::string size = std::to_string(tags.supply);
      throw Formula::Fault{"is ambiguous: it could mean a supply, [" + escape(text, 20) +
                           "]:" + size + ", or a step, " + size + "*k" + (low < 0 ? "" : "+") +
                           digits_of(low) + " with --max-take"};
    });
  }

  void add_file(const std::string& name, Tags tags) {
    if (!notation_.read_list) throw Formula::Fault{"needs a function that reads the list"};
    bool is_empty = true;
    notation_.read_list(name, tags.supply, [&](MoveSet::Listed row) {
      is_empty = false;
      if (!row.supply) row.supply = tags.supply;
      if (!row.cost) row.cost = tags.cost;
      builder.add_listed(std::move(row));
    });
    if (is_empty) throw Formula::Fault{"is empty"};
  }

  void add_formula(std::string_view written, Tags tags) {
    std::string text = ascii_lower(written);
    const auto is_variable = [](char c) { return is_letter(c) && c != 'e'; };
    if (std::none_of(text.begin(), text.end(), is_variable)) {
      const Decimal take =
          notation_.read_amount ? notation_.read_amount(written) : parse_signed_decimal(text);
      return builder.add_listed({take, tags.supply, tags.cost});
    }
    note_symbolic(written, "a family");
    if (const SharedFamily family = named_family(text)) return builder.add_family(family, tags);
    if (text.size() > 1 && std::all_of(text.begin(), text.end(), is_letter)) {
      const std::string nearest = nearest_word(text, {family_names.begin(), family_names.end()});
      throw Formula::Fault{
          "is an unknown word; " +
          (nearest.empty()
               ? "there are squares, cubes, triangular, fibonacci, factorials and primes"
               : "did you mean " + nearest + "?")};
    }
    for (std::size_t at = 0; (at = text.find("**")) != nowhere;) text.replace(at, 2, 1, '^');
    const Formula formula = parse_formula(text, true);
    if (text.find('p') != nowhere) {
      throw Formula::Fault{
          "is ambiguous: for any whole number write k; for primes, list the values in an @FILE"};
    }
    if (formula.is_number()) throw Formula::Fault{"does not grow"};
    builder.add_family(formula.powers.empty()
                           ? polynomial_family(formula, spelling_of(formula, text))
                           : product_family(formula),
                       tags);
  }

  void note_symbolic(std::string_view term, const std::string& kind) {
    if (!fault_beside_decimals.empty()) return;
    const Formula::Fault fault{"is " + kind +
                               ", which has no one meaning beside decimals; list its amounts"};
    fault_beside_decimals = fault.about(term);
  }

  /// A bare power is described in one way, however it was written.
  static std::string spelling_of(const Formula& formula, std::string text) {
    const std::vector<Fraction>& parts = formula.coefficients;
    if (parts.back() == 1 && std::count(parts.begin(), parts.end(), 0) == std::ssize(parts) - 1) {
      return formula.letter + ("^" + std::to_string(parts.size() - 1));
    }
    std::erase_if(text, is_space);
    return text;
  }

  const MoveSet::Notation& notation_;
};

}  // namespace
}  // namespace detail

Game Game::parse(const std::vector<std::string>& sets, const MoveSet::Notation& notation) {
  std::vector<detail::SetParser> parsers;
  detail::Places places;
  for (const std::string& text : sets) {
    const detail::Places& own = parsers.emplace_back(text, notation).builder.take_places;
    places = {std::max(places.most, own.most), places.has_fraction || own.has_fraction};
  }
  const unsigned decimals = notation.decimals.value_or(places.settled());
  for (const std::optional<Decimal>& bound : {notation.min_take, notation.max_take}) {
    if (bound) (void)to_units(*bound, decimals);
  }
  std::vector<MoveSet> players;
  for (detail::SetParser& parser : parsers) {
    if (decimals > 0 && !parser.fault_beside_decimals.empty()) {
      throw InputError(parser.fault_beside_decimals);
    }
    players.push_back(std::move(parser.builder).finish(decimals));
  }
  return Game(std::move(players));
}

MoveSet MoveSet::parse(std::string_view text, const Notation& notation) {
  return Game::parse({std::string(text)}, notation).moves(0);
}

}  // namespace stones
