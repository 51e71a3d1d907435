#include "stones/move_set.hpp"

#include <algorithm>
#include <utility>

#include "rules/set_builder.hpp"
#include "stones/errors.hpp"

namespace stones {

using detail::Span;
using detail::Terms;

namespace {

std::string with_supply(std::string words, Count supply, bool several) {
  if (supply == detail::unlimited) return words;
  return words.append(several ? " (each at most " : " (at most ")
      .append(supply == 1   ? "once"
              : supply == 2 ? "twice"
                            : std::to_string(supply) + " times")
      .append(")");
}

/// Such as " (1, 2, 4, 8, ...)".
std::string first_members(const MoveSet& family, Pile limit) {
  std::string text;
  std::size_t count = 0;
  detail::for_each_take(family, limit, [&](Pile take) {
    text.append(count == 0 ? " (" : ", ").append(count < 4 ? std::to_string(take) : "...");
    return ++count < 5;
  });
  return count == 0 ? "" : text + ")";
}

/// Whether one of a family's first members is also in one of the `others`.
bool shares_a_take(const MoveSet& family, std::span<const MoveSet> others, Pile limit) {
  bool shares = false;
  std::size_t count = 0;
  detail::for_each_take(family, limit, [&](Pile take) {
    shares = std::any_of(others.begin(), others.end(),
                         [&](const MoveSet& other) { return other.contains(take); });
    return !shares && ++count < 1000;
  });
  return shares;
}

}  // namespace

MoveSet::MoveSet(Terms terms) : max_take_(terms.listed_up_to) {
  terms.settle();
  terms_ = std::make_shared<const Terms>(std::move(terms));
}

MoveSet MoveSet::powers_of(Pile base) {
  if (base < 2) throw InputError("a base must be 2 or more, not " + std::to_string(base));
  Terms terms;
  terms.add(detail::product_family({{0}, 0, {{base, 'k'}}, 1}), detail::unlimited);
  return MoveSet(std::move(terms));
}

MoveSet MoveSet::of(const std::vector<Pile>& takes) {
  std::vector<TakeRun> stock;
  stock.reserve(takes.size());
  for (const Pile take : takes) stock.push_back({take, detail::unlimited});
  return with_supplies(stock);
}

MoveSet MoveSet::with_supplies(const std::vector<TakeRun>& stock) {
  if (stock.empty()) throw InputError("the list of moves is empty");
  detail::SetBuilder builder({});
  for (const auto& [take, supply] : stock) builder.add_listed({take, supply});
  return std::move(builder).finish(0);
}

MoveSet MoveSet::of_parts(const std::vector<Part>& parts) {
  if (parts.empty()) throw InputError("the list of moves is empty");
  detail::SetBuilder builder({.keeps_repeats_apart = true});
  for (const auto& [take, supply, cost, label] : parts) {
    if (detail::size_of(take) > detail::max_u64) {
      throw InputError("a take's size must be at most 2^64-1");
    }
    builder.add_listed({take, supply, cost, label});
  }
  return std::move(builder).finish(0);
}

bool MoveSet::contains(Pile take) const { return largest_up_to(take) == take; }

std::optional<Pile> MoveSet::largest_up_to(Pile limit) const {
  limit = std::min(limit, max_take_);
  const std::span<const Span> spans = detail::spans_up_to(*this, limit);
  Pile largest = spans.empty() ? 0 : std::min(spans.back().high, limit);
  for (const auto& dense : terms_->dense) {
    largest = std::max(largest, dense.family->largest_up_to(limit));
  }
  return largest == 0 ? std::nullopt : std::optional(largest);
}

std::optional<Count> MoveSet::supply(Pile take) const {
  const Count supply = detail::supply_of(*this, take);
  return supply == detail::unlimited ? std::nullopt : std::optional(supply);
}

bool MoveSet::has_supplies() const {
  const auto is_limited = [](const auto& term) { return term.supply != detail::unlimited; };
  const std::span<const Span> spans = detail::spans_up_to(*this, max_take_);
  return std::any_of(spans.begin(), spans.end(), is_limited) ||
         std::any_of(terms_->families.begin(), terms_->families.end(), is_limited);
}

std::string MoveSet::describe(Pile take) const {
  if (!contains(take)) return "";
  for (const auto& term : terms_->families) {
    if (std::string name = term.family->describe(take); !name.empty()) return name;
  }
  return "";
}

std::vector<std::string> MoveSet::in_words() const {
  const auto set_of = [&](std::span<const detail::SuppliedFamily> families) {
    Terms terms;
    terms.listed_up_to = terms_->listed_up_to;
    for (const auto& [family, supply] : families) terms.add(family, supply);
    return MoveSet(std::move(terms));
  };
  const MoveSet named = set_of(terms_->families);
  std::vector<std::string> amounts;
  Terms others;  // The spans that the families do not account for.
  for (Span span : detail::spans_up_to(*this, max_take_)) {
    span.high = std::min(span.high, max_take_);
    const Span* const same = detail::span_at(named, span.low);
    if (same != nullptr && same->high >= span.high && same->supply >= span.supply) continue;
    others.add(span);
    // Two or three amounts in a row read better one by one.
    const bool is_short = span.high - span.low < 3;
    for (Pile more = 0; is_short && more <= span.high - span.low; ++more) {
      amounts.push_back(with_supply(std::to_string(span.low + more), span.supply, false));
    }
    if (is_short) continue;
    amounts.push_back(with_supply(
        "any number from " + std::to_string(span.low) + " to " + std::to_string(span.high),
        span.supply, true));
  }

  std::vector<std::string> phrases;
  std::vector<MoveSet> told{MoveSet(std::move(others))};
  for (const detail::SuppliedFamily& term : terms_->families) {
    const MoveSet family = set_of({&term, 1});
    phrases.push_back(
        with_supply(term.family->in_words() + first_members(family, max_take_), term.supply, true));
    if (has_supplies() && shares_a_take(family, told, max_take_)) {
      phrases.back() += " (an amount that is named twice has the larger of its limits)";
    }
    told.push_back(family);
  }
  phrases.insert(phrases.end(), amounts.begin(), amounts.end());
  return phrases;
}

}  // namespace stones
