#include "stones/move_set.hpp"

#include <algorithm>
#include <utility>

#include "rules/terms.hpp"
#include "stones/errors.hpp"

namespace stones {

using detail::Span;
using detail::Terms;

namespace {

std::string with_supply(std::string words, Count supply, bool several) {
  if (supply == detail::unlimited) return words;
  return words.append(several ? " (each at most " : " (at most ")
      .append(supply == 1 ? "once" : std::to_string(supply) + " times")
      .append(")");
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
  if (takes.empty()) throw InputError("the list of moves is empty");
  Terms terms;
  for (const Pile take : takes) {
    if (take == 0) throw InputError("a move of 0 is not allowed: a move takes at least 1");
    terms.add(Span{take, take});
  }
  return MoveSet(std::move(terms));
}

MoveSet MoveSet::with_supplies(std::vector<TakeRun> stock) {
  if (stock.empty()) throw InputError("the list of moves is empty");
  if (std::any_of(stock.begin(), stock.end(), [](TakeRun run) { return run.take == 0; })) {
    throw InputError("a move of 0 is not allowed: a move takes at least 1");
  }
  Terms terms;
  terms.add(std::move(stock));
  return MoveSet(std::move(terms));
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
  std::vector<std::string> phrases;
  Terms named;  // The spans that the families account for.
  named.listed_up_to = terms_->listed_up_to;
  for (const auto& [family, supply] : terms_->families) {
    phrases.push_back(with_supply(family->in_words(), supply, true));
    named.add(family, supply);
  }
  const MoveSet told(std::move(named));
  for (Span span : detail::spans_up_to(*this, max_take_)) {
    span.high = std::min(span.high, max_take_);
    const Span* const same = detail::span_at(told, span.low);
    if (same != nullptr && same->high >= span.high && same->supply >= span.supply) continue;
    const std::string low = std::to_string(span.low);
    const bool single = span.low == span.high;
    phrases.push_back(
        with_supply(single ? low : "any number from " + low + " to " + std::to_string(span.high),
                    span.supply, !single));
  }
  return phrases;
}

}  // namespace stones
