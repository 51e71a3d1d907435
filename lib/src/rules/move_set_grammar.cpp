// set = item {"," item}        item = (term | "[" term {"," term} "]") [":" supply]
#include <algorithm>
#include <string>
#include <utility>

#include "rules/terms.hpp"
#include "stones/errors.hpp"
#include "stones/move_set.hpp"
#include "text.hpp"

namespace stones {
namespace detail {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

Pile read_number(std::string_view text) { return whole_value(parse_formula(text, false)); }

class SetParser {
 public:
  explicit SetParser(const MoveSet::Notation& notation) : notation_(notation) {
    terms_.listed_up_to = notation.max_take.value_or(max_u64);
  }

  MoveSet parse(std::string_view text) {
    const std::vector<std::string_view> pieces = split_list(text);
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
      if (piece->starts_with('[')) {
        const auto last = std::find_if(piece, pieces.end(), closes_list);
        const std::string_view end = last == pieces.end() ? pieces.back() : *last;
        const std::string_view list(
            piece->data(), static_cast<std::size_t>(end.data() + end.size() - piece->data()));
        quoting(list, [&] {
          if (last == pieces.end()) throw Formula::Fault{"has no closing bracket"};
          add_list(list);
        });
        piece = last;
      } else {
        add_term(*piece, notation_.supply.value_or(unlimited));
      }
    }
    terms_.add(std::move(listed_));
    return Terms::make_set(std::move(terms_));
  }

 private:
  static bool closes_list(std::string_view piece) {
    const std::size_t bracket = piece.rfind(']');
    return bracket != nowhere &&
           (bracket + 1 == piece.size() || trim(piece.substr(bracket + 1)).starts_with(':'));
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

  /// Cuts ":N" off the text, if it has one.
  static void cut_supply(std::string_view& text, std::size_t colon, Count& supply) {
    if (colon == nowhere) return;
    try {
      supply = read_number(text.substr(colon + 1));
    } catch (const Formula::Fault&) {
      throw Formula::Fault{
          "has a bad supply; write one whole number from 0 after the colon, as in 5:2"};
    }
    text = trim(text.substr(0, colon));
  }

  void add_list(std::string_view list) {
    Count supply = notation_.supply.value_or(unlimited);
    cut_supply(list, list.find(':', list.rfind(']')), supply);
    for (const std::string_view term : split_list(list.substr(1, list.size() - 2))) {
      add_term(term, supply);
    }
  }

  void add_term(std::string_view term, Count supply) {
    if (term.empty()) {
      throw InputError("a set or one of its terms is empty; write one like 1,5,10 or 1..3 or 2^k");
    }
    quoting(term, [&] {
      if (term.size() > 1 && term[0] == '@') return add_file(std::string(term.substr(1)), supply);
      std::string_view text = term;
      const std::size_t colon = text.find(':');
      cut_supply(text, colon, supply);
      const std::size_t dots = text.find("..");
      if (dots == nowhere) return add_formula(text, supply);
      refuse_beside_decimals("a range");
      terms_.add(
          Span{read_number(text.substr(0, dots)), read_number(text.substr(dots + 2)), supply});
      if (colon == nowhere) return;
      const std::string size = std::to_string(supply);
      const std::string low = std::to_string(read_number(text.substr(0, dots)));
      throw Formula::Fault{"is ambiguous: it could mean a supply, [" + escape(text, 20) +
                           "]:" + size + ", or a step, " + size + "*k+" + low + " with --max-take"};
    });
  }

  void add_file(const std::string& name, Count supply) {
    if (!notation_.read_list) throw Formula::Fault{"needs a function that reads the list"};
    std::vector<TakeRun> runs = notation_.read_list(name, supply);
    if (runs.empty()) throw Formula::Fault{"is empty"};
    for (const TakeRun& run : runs) {
      terms_.add(Span{run.take, run.take, 0});  // It checks, and no more.
    }
    if (runs.size() > listed_.size()) listed_.swap(runs);
    listed_.insert(listed_.end(), runs.begin(), runs.end());
  }

  void add_formula(std::string_view written, Count supply) {
    std::string text = ascii_lower(written);
    const auto is_variable = [](char c) { return is_letter(c) && c != 'e'; };
    if (std::none_of(text.begin(), text.end(), is_variable)) {
      const Pile take = notation_.read_amount ? notation_.read_amount(written) : read_number(text);
      terms_.add(Span{take, take, 0});  // It checks, and no more.
      return listed_.push_back({take, supply});
    }
    refuse_beside_decimals("a family");
    if (const SharedFamily family = named_family(text)) return terms_.add(family, supply);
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
    const SharedFamily family = formula.powers.empty()
                                    ? polynomial_family(formula, spelling_of(formula, text))
                                    : product_family(formula);
    if (family->drops_negatives() && !notation_.drops_negatives) {
      throw Formula::Fault{
          "has negative values, and a take must be positive; to leave them out, start later, with "
          "(k+1), (k+2) or so for k"};
    }
    const std::size_t before = terms_.spans.size();
    terms_.add(family, supply);
    if (notation_.on_listed) notation_.on_listed(terms_.spans.size() - before);
  }

  void refuse_beside_decimals(const std::string& kind) const {
    if (!notation_.has_decimals) return;
    throw Formula::Fault{"is " + kind +
                         ", which has no one meaning beside decimals; list its amounts"};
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
  Terms terms_;
  std::vector<TakeRun> listed_;
};

}  // namespace
}  // namespace detail

MoveSet MoveSet::parse(std::string_view text, const Notation& notation) {
  if (notation.supply == 0) throw InputError("the supply of a whole set must be 1 or more");
  if (notation.max_take == 0) throw InputError("the largest take must be 1 or more");
  return detail::SetParser(notation).parse(text);
}

}  // namespace stones
