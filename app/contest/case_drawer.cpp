#include "contest/case_drawer.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "arithmetic.hpp"
#include "contest/slips.hpp"
#include "stones/errors.hpp"

namespace stones::app {
namespace {

TestLayout::Bounds lowest(TestLayout::Bounds bounds, Count span) {
  return {bounds.least, bounds.least + std::min(span, bounds.most - bounds.least)};
}

}  // namespace

CaseDrawer::CaseDrawer(const Jury& jury, std::uint64_t seed)
    : jury_(jury), layout_(jury.layout), random_(seed) {
  const Bounds count = layout_.drawn(Word::count);
  const Bounds takes = layout_.drawn(Word::take);
  if (count.most > TestLayout::most_takes) {
    throw InputError("--layout: a case may have at most a million takes");
  }
  if (layout_.draws_distinct_takes() && count.least > 0 &&
      count.least - 1 > takes.most - takes.least) {
    throw InputError(
        "--layout: the takes' bounds allow fewer different takes than the least count");
  }
}

Count CaseDrawer::number_of_cases() {
  const auto [least, most] = layout_.drawn(Word::cases);
  return random_.between(least, most);
}

Case CaseDrawer::draw(const std::function<Bounds(Word, Bounds)>& within) {
  const auto bounds_of = [&](Word word) { return within(word, layout_.drawn(word)); };
  const bool are_distinct = layout_.draws_distinct_takes();
  const Bounds all_takes = layout_.drawn(Word::take);
  Bounds takes = bounds_of(Word::take);
  std::set<Count> drawn_takes;
  Case one;
  layout_.for_each_place(one, [&](TestLayout::Place place) {
    const auto [least, most] = place.word == Word::take ? takes : bounds_of(place.word);
    Count number = random_.between(least, most);
    if (are_distinct && place.word == Word::count && number > 0) {
      // The takes' bounds widen until they hold so many.
      const Count span = std::min(number - 1, all_takes.most - all_takes.least);
      takes.least = std::min(takes.least, all_takes.most - span);
      takes.most = std::max(takes.most, takes.least + span);
      number = span + 1;
    }
    while (are_distinct && place.word == Word::take && !drawn_takes.insert(number).second) {
      number = random_.between(least, most);
    }
    layout_.set_number(one, place, number);
  });
  if (layout_.has_rising_takes) {
    std::sort(one.parts.begin(), one.parts.end(), [](auto& a, auto& b) { return a.take < b.take; });
  }
  return one;
}

Case CaseDrawer::small(Count size) {
  return draw([&](Word word, Bounds bounds) {
    if (word == Word::pile) {
      // Some takes should fit, even if their bounds start far above the pile's.
      const Count take = std::min(layout_.drawn(Word::take).least, detail::max_u64 / 8);
      return lowest(bounds, 2 * size + (size > 0 ? 4 * detail::subtract_to_zero(take, 1) : 0));
    }
    return lowest(bounds, word == Word::count || word == Word::supply ? (size + 3) / 4 : size);
  });
}

Case CaseDrawer::uneven(Count largest_pile) {
  const Bounds piles = lowest(layout_.drawn(Word::pile), largest_pile);
  const Count pile = random_.between(piles.least, piles.most);
  const Count take_span = pile >> random_.between(0, static_cast<Count>(std::bit_width(pile)) / 2);
  return draw([&](Word word, Bounds bounds) {
    return word == Word::pile   ? Bounds{pile, pile}
           : word == Word::take ? lowest(bounds, take_span)
                                : bounds;
  });
}

Cases CaseDrawer::edges() {
  // An end is -1 for the least, 1 for the most, and 0 for any.
  const auto at_end = [](Bounds bounds, int end) {
    return Bounds{end > 0 ? bounds.most : bounds.least, end < 0 ? bounds.least : bounds.most};
  };
  Cases cases;
  for (const int count : {-1, 1}) {
    for (const int pile : {-1, 1}) {
      for (const int takes : {-1, 0, 1}) {
        // The least takes get the greatest costs and supplies, which makes the largest answers.
        const std::array by_word{0, count, pile, takes, takes * takes, takes * takes};
        cases.push_back(draw([&](Word word, Bounds bounds) {
          return at_end(bounds, by_word.at(static_cast<std::size_t>(word)));
        }));
      }
    }
  }
  return cases;
}

Cases CaseDrawer::traps(std::size_t wanted) {
  constexpr std::size_t tries_for_each = 10;
  const Count first_winner = random_.between(0, 1);
  Cases cases;
  for (std::size_t tried = 0; tried < tries_for_each * wanted && cases.size() < wanted; ++tried) {
    // Large cases take long to answer, so only the first few are.
    Case one =
        tried % 2 == 0 ? small(10 + tried % 20) : uneven(tried < wanted ? detail::max_u64 : 1000);
    std::string right;
    jury_.rule_on(std::span(&one, 1), [&](const Row&, std::string_view text) { right = text; });
    const std::vector<Slip> slips = usual_slips(jury_, layout_.game_of(one), one.parts, one.pile);
    const auto is_caught = [&](const Slip& slip) {
      return slip.is_trap &&
             !slip.may_print(SlipAnswers(slip, jury_, jury_.limits).of(one.pile), right);
    };
    // The starter wins most cases, so a solution might pass by always saying so.
    const std::vector<std::string>& winners = jury_.wording.winners;
    if (winners.empty() ? std::any_of(slips.begin(), slips.end(), is_caught)
                        : right == winners[(cases.size() + first_winner) % 2]) {
      cases.push_back(std::move(one));
    }
  }
  return cases;
}

void CaseDrawer::for_each_case(TestKind kind, Count cases, const Visitor<const Case&>& visit) {
  constexpr Count most_traps = 20;
  constexpr Count largest_small_size = 20;
  if (kind == TestKind::all || kind == TestKind::records) {
    throw InputError(
        "with --layout each case has its own takes; choose the kind random, edge, hard, mixed or "
        "small");
  }
  const bool is_mixed = kind == TestKind::mixed;
  Cases chosen = kind == TestKind::edge || is_mixed ? edges() : Cases{};
  random_.shuffle(chosen);
  if (is_mixed) chosen.resize(std::min<Count>(chosen.size(), cases / 3));
  if (kind == TestKind::hard || is_mixed) {
    const Cases hard = traps(std::min(is_mixed ? cases / 3 + 1 : cases, most_traps));
    chosen.insert(chosen.begin(), hard.begin(), hard.end());
  }
  for (Count done = 0; done < cases; ++done) {
    if (!chosen.empty() && (done < chosen.size() || !is_mixed)) {
      visit(chosen[done % chosen.size()]);
    } else if (kind == TestKind::small) {
      visit(small(2 + done / (cases / largest_small_size + 1)));
    } else {
      visit(kind == TestKind::random ? draw([](Word, Bounds all) { return all; })
                                     : uneven(detail::max_u64));
    }
  }
}

}  // namespace stones::app
