// set = item {"," item}        item = (term | "[" term {"," term} "]") [":" supply] ["@" cost]
#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "merge_equal.hpp"
#include "rules/part_terms.hpp"
#include "stones/errors.hpp"
#include "stones/number.hpp"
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
  explicit SetParser(const MoveSet::Notation& notation)
      : notation_(notation),
        least_(std::max(notation.min_take.value_or(-Amount{max_u64}), -Amount{max_u64})),
        most_(notation.max_take.value_or(max_u64)) {
    parts_.keeps_repeats_apart = notation.keeps_repeats_apart;
  }

  PartSet parse(std::string_view text) {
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
    return finish();
  }

 private:
  /// What may follow a term or a list.
  struct Tags {
    Count supply;
    std::optional<Count> cost{};

    /// Terms with no supply have groups of their own, where they must not vanish.
    [[nodiscard]] Count supply_in_group() const { return supply == 0 ? unlimited : supply; }
  };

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
      tags.cost = notation_.read_cost ? notation_.read_cost(cost) : parse_number(cost);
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
      refuse_beside_decimals("a range");
      const Amount low = read_signed(text.substr(0, dots));
      add_range(low, read_signed(text.substr(dots + 2)), tags);
      if (!has_supply) return;
      const std::string size = std::to_string(tags.supply);
      throw Formula::Fault{"is ambiguous: it could mean a supply, [" + escape(text, 20) +
                           "]:" + size + ", or a step, " + size + "*k" + (low < 0 ? "" : "+") +
                           digits_of(low) + " with --max-take"};
    });
  }

  void add_range(Amount low, Amount high, Tags tags) {
    if (low > high) throw Formula::Fault{"runs backwards"};
    low = std::max(low, least_);
    high = std::min(high, most_);
    const auto add = [&](Amount first, Amount last, bool is_negative) {
      if ((first = std::max<Amount>(first, 1)) > last) return;
      group(is_negative, tags)
          .add(Span{static_cast<Pile>(first), static_cast<Pile>(last), tags.supply_in_group()});
    };
    if (low <= 0 && high >= 0 && tags.supply > 0) {
      group(false, tags);
      zeros_[tags.cost] = std::max(zeros_[tags.cost], tags.supply);
    }
    add(low, high, false);
    add(-high, -low, true);
  }

  void add_file(const std::string& name, Tags tags) {
    if (!notation_.read_list) throw Formula::Fault{"needs a function that reads the list"};
    bool is_empty = true;
    notation_.read_list(name, tags.supply, [&](Part row) {
      is_empty = false;
      if (!row.cost) row.cost = tags.cost;
      add_listed(std::move(row));
    });
    if (is_empty) throw Formula::Fault{"is empty"};
  }

  /// Plain amounts may come by the million, so they are kept small.
  void add_listed(Part row) {
    if (row.take < least_ || row.take > most_) return;
    if (row.take <= 0 || row.supply == 0 || row.cost || !row.label.empty() ||
        notation_.keeps_repeats_apart) {
      parts_.rows.push_back(std::move(row));
    } else {
      listed_.push_back({static_cast<Pile>(row.take), row.supply});
    }
  }

  void add_formula(std::string_view written, Tags tags) {
    std::string text = ascii_lower(written);
    const auto is_variable = [](char c) { return is_letter(c) && c != 'e'; };
    if (std::none_of(text.begin(), text.end(), is_variable)) {
      const Amount take =
          notation_.read_amount ? notation_.read_amount(written) : read_signed(text);
      return add_listed({take, tags.supply, tags.cost});
    }
    refuse_beside_decimals("a family");
    if (const SharedFamily family = named_family(text)) return add_family(family, tags);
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
    add_family(formula.powers.empty() ? polynomial_family(formula, spelling_of(formula, text))
                                      : product_family(formula),
               tags);
  }

  void add_family(const SharedFamily& family, Tags tags) {
    const std::vector<Pile> negatives =
        least_ < 0 ? family->negative_sizes(static_cast<Pile>(-least_)) : std::vector<Pile>();
    Terms& positive = group(false, tags);
    const std::size_t before = positive.spans.size();
    positive.add(family_from(family, static_cast<Pile>(std::max<Amount>(least_, 1))),
                 tags.supply_in_group());
    const std::size_t listed = positive.spans.size() - before + negatives.size();
    if (listed == 0 && !family->is_dense() && family->listed(max_u64).empty()) {
      throw Formula::Fault{"has no value that is a whole number from 1 to 2^64-1"};
    }
    for (const Pile size : negatives) add_range(-Amount{size}, -Amount{size}, tags);
    if (notation_.on_listed) notation_.on_listed(listed);
  }

  Terms& group(bool is_negative, Tags tags) {
    Terms& terms = (tags.supply == 0 ? lacking_groups_ : groups_)[{is_negative, tags.cost}];
    if (!is_negative) terms.listed_up_to = static_cast<Pile>(most_);
    return terms;
  }

  PartSet finish() {
    // Beside other rows, or a family of another kind, the listed amounts must be rows too.
    const auto is_lacking = [](const Part& row) { return row.supply == 0; };
    const bool is_plain = std::all_of(parts_.rows.begin(), parts_.rows.end(), is_lacking) &&
                          groups_.size() == groups_.count({});
    const std::size_t listed = listed_.size();
    add_up_runs(listed_);
    parts_.has_repeats = listed_.size() < listed;
    if (is_plain) {
      group(false, {unlimited}).add(std::move(listed_));
    } else {
      for (const auto& [take, supply] : listed_) parts_.rows.push_back({take, supply});
    }
    for (auto& [kind, terms] : groups_) {
      const auto& [is_negative, cost] = kind;
      parts_.groups.push_back(
          {Terms::make_set(std::move(terms)), is_negative, cost, is_negative ? 0 : zeros_[cost]});
    }
    for (auto& [kind, terms] : lacking_groups_) {
      parts_.lacking_groups.push_back({Terms::make_set(std::move(terms)), kind.first, {}});
    }
    return PartTerms::make_set(std::move(parts_));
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
  Amount least_;
  Amount most_;
  PartTerms parts_;
  std::map<std::pair<bool, std::optional<Count>>, Terms> groups_;  // By their sign and cost.
  std::map<std::pair<bool, std::optional<Count>>, Terms> lacking_groups_;
  std::map<std::optional<Count>, Count> zeros_;  // The supply of the ranges' 0, by its cost.
  std::vector<TakeRun> listed_;
};

}  // namespace
}  // namespace detail

PartSet PartSet::parse(std::string_view text, const MoveSet::Notation& notation) {
  if (notation.supply == 0) throw InputError("the supply of a whole set must be 1 or more");
  if (notation.max_take == 0) throw InputError("the largest take must be 1 or more");
  if (notation.min_take > Amount{notation.max_take.value_or(detail::max_u64)}) {
    throw InputError("the smallest take is above the largest");
  }
  return detail::SetParser(notation).parse(text);
}

MoveSet MoveSet::parse(std::string_view text, const Notation& notation) {
  const PartSet parts = PartSet::parse(text, notation);
  if (const std::optional<MoveSet>& takes = parts.move_set(); takes && !parts.has_zero()) {
    return *takes;
  }
  throw InputError(detail::quote(text) +
                   (parts.has_costs() ? " has costs" : " has a take below 1") +
                   ", which only a PartSet holds");
}

}  // namespace stones
