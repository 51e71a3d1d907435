// Forces each method for lightest bags in turn, so that no other can answer for it.
#include <doctest/doctest.h>

#include <map>

#include "bags/bag_walk.hpp"
#include "bags/methods/count_bound.hpp"
#include "bags/ways_table.hpp"
#include "plain_bags.hpp"
#include "reference.hpp"
#include "rig.hpp"
#include "text.hpp"

namespace stones::test {
namespace {

using detail::Best;
using detail::Goal;
using detail::Item;
using detail::Signed;

struct ForcedBags : Rig {
  ForcedBags(std::string_view method, std::vector<Item> items, std::optional<Count> moves = {})
      : lightest(std::move(items), moves, {limits, budget, only(method)}) {}

  static std::span<const detail::BagMethodEntry> only(std::string_view method) {
    const auto all = detail::all_bag_methods();
    return {std::find_if(all.begin(), all.end(), [&](auto& entry) { return entry.name == method; }),
            1};
  }

  std::string find(const Goal& goal) { return spelled(lightest.find(goal, meter)); }

  static std::string spelled(std::optional<Best> best) {
    return best ? detail::digits_of(best->total) + " weighs " + detail::digits_of(best->weight)
                : "none";
  }

  detail::Lightest lightest;
};

bool has_isl_for_bags() { return Forced(Game(), {"integer program"}).has_engine(); }

std::int64_t any_signed(Dice& dice, std::int64_t least, std::int64_t most) {
  return least + static_cast<std::int64_t>(dice.between(0, static_cast<Pile>(most - least)));
}

std::vector<Item> items_of(std::vector<PlainPart>& parts) {
  std::sort(parts.begin(), parts.end(), [](auto& a, auto& b) { return a.take > b.take; });
  std::vector<Item> items;
  items.reserve(parts.size());
  for (const auto& [take, weight, supply] : parts) items.push_back({take, weight, supply});
  return items;
}

/// Holds the method to the bags, for the least weight and for every lightest bag in order.
void check_goal(ForcedBags& forced, const std::vector<PlainBag>& bags, Goal goal) {
  INFO("totals ", detail::digits_of(goal.low), " to ", detail::digits_of(goal.high));
  std::vector<const PlainBag*> lightest;
  const auto rank = [&](const PlainBag& bag) {
    return std::pair(bag.weight, goal.prefers_high ? -bag.total : bag.total);
  };
  for (const PlainBag& bag : bags) {
    if (bag.total < goal.low || bag.total > goal.high ||
        goal.moves.value_or(bag.moves) != bag.moves) {
      continue;
    }
    if (!lightest.empty() && rank(bag) < rank(*lightest[0])) lightest.clear();
    if (lightest.empty() || rank(bag) == rank(*lightest[0])) lightest.push_back(&bag);
  }
  if (lightest.empty()) {
    REQUIRE(forced.find(goal) == "none");
    return;
  }
  const Best best{lightest[0]->total, lightest[0]->weight};
  REQUIRE(forced.find(goal) == ForcedBags::spelled(best));
  detail::BagWalk walk(forced.lightest, {best.total, best.total, false, goal.moves, best.weight},
                       forced.meter);
  for (std::size_t at = 0; at < 6; ++at) {
    REQUIRE(walk.next() == (at < lightest.size()));
    if (at == lightest.size()) break;
    REQUIRE(walk.uses() == lightest[at]->uses);
  }
}

void check_small_items(std::string_view method, Dice& dice) {
  const bool has_one_weight = method == "shifted game";
  const std::optional<Count> moves =
      dice.between(0, 3) == 0 ? std::optional(dice.between(0, 7)) : std::nullopt;
  // Where takes circle, these two cannot tell that a total has no bag.
  const bool may_circle =
      moves || (method != "halves" && !has_one_weight && dice.between(0, 1) == 0);
  const std::int64_t free_sign = dice.between(0, 3) == 0 ? -1 : 1;
  const std::int64_t unit = dice.between(0, 3) == 0 ? 3 : 1;
  const std::int64_t least_weight = may_circle && !moves ? 1 : -9;
  const std::int64_t scale =
      dice.between(0, 3) == 0 ? 1'000'000'000'000 : 1;  // It takes the wide cells.
  std::vector<PlainPart> parts;
  std::string text(method);
  for (Count count = dice.between(1, 5), unlimited = 0; count > 0; --count) {
    const std::int64_t take = unit * any_signed(dice, 0, 7) * (dice.between(0, 2) == 0 ? -1 : 1);
    const bool is_free =
        (may_circle || take * free_sign > 0) && dice.between(0, 1) == 0 && unlimited++ < 2;
    const std::int64_t weight = has_one_weight && !parts.empty()
                                    ? parts[0].weight
                                    : scale * any_signed(dice, least_weight, 9);
    parts.push_back({take, weight, is_free ? largest : dice.between(1, 3)});
    text += " " + std::to_string(take) + ":" + std::to_string(parts.back().supply) + "@" +
            std::to_string(weight);
  }
  INFO(text, " moves ", shown(moves));
  ForcedBags forced(method, items_of(parts), moves);
  const std::vector<PlainBag> bags = all_bags(parts, moves.value_or(130), 40 * unit);
  for (int tried = 0; tried < (method == "integer program" ? 2 : 8); ++tried) {
    const Signed low = any_signed(dice, -15, 25) * unit + (tried == 5 ? 1 : 0);
    const Signed width = has_one_weight || tried % 2 == 0 ? 0 : any_signed(dice, 1, 9);
    check_goal(forced, bags, {low, low + width, dice.between(0, 1) == 0, moves});
  }
}

TEST_CASE("each method finds the lightest bags of a few small items with any signs and weights") {
  for (const auto& [method, rounds] : {std::pair{"weight table", 500},
                                       {"halves", 200},
                                       {"shifted game", 200},
                                       {"integer program", 25}}) {
    if (std::string_view(method) == "integer program" && !has_isl_for_bags()) continue;
    Dice dice(29);
    for (int round = 0; round < rounds; ++round) check_small_items(method, dice);
  }
}

TEST_CASE("halves find the lightest subsets of large items, exactly or up to a bound") {
  Dice dice(44);
  for (int round = 0; round < 40; ++round) {
    std::vector<PlainPart> parts(13);
    for (PlainPart& part : parts) {
      const std::int64_t take =
          any_signed(dice, 1, 100'000'000'000'000) * (dice.between(0, 3) == 0 ? -1 : 1);
      part = {take, round % 2 == 0 ? any_signed(dice, -3, 3) : any_signed(dice, 0, 9) - take, 1};
    }
    ForcedBags forced("halves", items_of(parts));
    const std::vector<PlainBag> bags =
        all_bags(parts, 13, std::numeric_limits<std::int64_t>::max());
    const Signed total = bags[dice.between(0, bags.size() - 1)].total;
    check_goal(forced, bags, Goal::exactly(total));
    check_goal(forced, bags, Goal::exactly(total + 1));
    check_goal(forced, bags, {total - 1'000'000'000'000, total - 1, round % 4 < 2});
    check_goal(
        forced, bags,
        {.low = -detail::boundless, .high = total - 1, .prefers_high = true, .is_open = true});
    check_goal(forced, bags, {.low = total + 1, .high = detail::boundless, .is_open = true});
  }
}

TEST_CASE("the table of hundreds of takes is the textbook's, pile by pile and as a range") {
  Dice dice(7);
  for (int round = 0; round < 12; ++round) {
    std::vector<PlainPart> parts(300);
    for (PlainPart& part : parts) {
      const std::int64_t take = any_signed(dice, 200, 900);
      part = {take,
              (round % 2 == 0 ? 1 : -1) *
                  (10 * take + any_signed(dice, 0, std::int64_t{5} * round * round)),
              largest};
    }
    const std::vector<Item> items = items_of(parts);
    std::vector<Signed> textbook(12'000, detail::no_bag);
    textbook[0] = 0;
    for (const auto& [take, weight, supply] : items) {
      for (auto total = static_cast<std::size_t>(take), rest = std::size_t{0};
           total < textbook.size(); ++total, ++rest) {
        if (textbook[rest] != detail::no_bag) {
          textbook[total] = std::min(textbook[total], textbook[rest] + weight);
        }
      }
    }
    for (const Pile top : Takes{300, 1500, 11'999}) {
      ForcedBags forced("weight table", items);
      const Pile total = dice.between(top / 2, top);
      const auto expected = textbook[total] == detail::no_bag
                                ? std::nullopt
                                : std::optional(Best{total, textbook[total]});
      REQUIRE(forced.find(Goal::exactly(total)) == ForcedBags::spelled(expected));
      const Goal knapsack{
          .low = Signed{total} - 900, .high = total, .prefers_high = true, .is_open = true};
      std::optional<Best> best;
      for (Pile lower = 0; lower <= total; ++lower) {
        if (textbook[lower] <= best.value_or(Best{0, 0}).weight) best = {lower, textbook[lower]};
      }
      if (round % 2 == 1) {
        REQUIRE(ForcedBags("weight table", items).find(knapsack) == ForcedBags::spelled(best));
      }
      if (top < 11'999) continue;
      std::vector<Signed> tabled;
      forced.lightest.find_each(0, top, forced.meter, [&](Signed, std::span<const Signed> weights) {
        tabled.insert(tabled.end(), weights.begin(), weights.end());
        return true;
      });
      REQUIRE((tabled == textbook));
    }
  }
}

TEST_CASE("the table's period gives what the integer program does, for totals of any size") {
  if (!has_isl_for_bags()) return;
  Dice dice(64);
  for (int round = 0; round < 40; ++round) {
    std::vector<PlainPart> parts(4);
    for (PlainPart& part : parts) {
      part = {any_signed(dice, 1, 200) * (dice.between(0, 3) == 0 ? -1 : 1),
              any_signed(dice, 0, 300), dice.between(0, 3) == 0 ? dice.between(1, 9) : largest};
    }
    const std::vector<Item> items = items_of(parts);
    const Signed total =
        Signed{dice.between(1, round % 2 == 0 ? largest : 50'000)} * (round % 5 == 0 ? -1 : 1);
    const Goal goal{total, total + round % 3, round % 4 == 0};
    REQUIRE(ForcedBags("weight table", items).find(goal) ==
            ForcedBags("integer program", items).find(goal));
  }
}

TEST_CASE("carries give the change that the table does") {
  Dice dice(87);
  for (int round = 0; round < 40; ++round) {
    std::vector<PlainPart> parts;
    for (std::int64_t coin = 1; coin < 300; coin *= any_signed(dice, 2, 7)) {
      parts.insert(parts.end(), {{coin, 1, largest}, {-coin, 1, largest}});
    }
    ForcedBags carries("carries", items_of(parts));
    ForcedBags table("weight table", items_of(parts));
    for (int tried = 0; tried < 50; ++tried) {
      const Goal goal = Goal::exactly(any_signed(dice, -2000, 2000));
      REQUIRE(carries.find(goal) == table.find(goal));
    }
  }
}

TEST_CASE("the takes of a formula in one base are shifted to plain powers") {
  Dice dice(1225);
  for (const std::int64_t base : {2, 3, 10}) {
    std::vector<PlainPart> parts;
    for (std::int64_t power = 1; power <= 1'000'000'000'000; power *= base) {
      parts.push_back({power - 7, 1, largest});
    }
    ForcedBags shifted("shifted game", items_of(parts));
    for (int tried = 0; tried < 50; ++tried) {
      // k powers make a number just if its digits add up to k, less a multiple of base - 1.
      const std::int64_t total = any_signed(dice, 1'000'000, 100'000'000'000);
      std::optional<Best> expected;
      for (std::int64_t moves = 200; moves > 0; --moves) {
        std::int64_t spare = moves;
        for (std::int64_t rest = total + 7 * moves; rest > 0; rest /= base) spare -= rest % base;
        if (spare >= 0 && spare % (base - 1) == 0) expected = {total, moves};
      }
      REQUIRE(shifted.find(Goal::exactly(total)) == ForcedBags::spelled(expected));
    }
    const std::vector<MethodWork>& work = shifted.meter.work();
    CHECK(std::any_of(work.begin(), work.end(),
                      [](const MethodWork& one) { return one.method == "digit sum"; }));
  }
}

/// It holds most of the memory, works for a while, and then needs more.
class Hoarder final : public detail::BagMethod {
 public:
  explicit Hoarder(detail::MemoryBudget& budget) : held_(&budget) {}

  std::optional<detail::Steps> price(const Goal& /*goal*/) override { return 1; }

  Verdict solve(const Goal& /*goal*/, detail::Meter& meter) override {
    held_.resize((1 << 20) - 100);
    meter.tick(100'000);
    held_.resize(2 << 20);
    return {};
  }

 private:
  std::pmr::vector<char> held_;
};

TEST_CASE("a method that another has left no memory gets a second try") {
  Rig rig{{.max_memory = 1 << 20}};
  const auto make = [](const detail::BagProblem& problem) -> std::unique_ptr<detail::BagMethod> {
    return std::make_unique<Hoarder>(problem.budget);
  };
  const std::array<detail::BagMethodEntry, 2> methods{
      {{"hoarder", make, false}, ForcedBags::only("weight table")[0]}};
  detail::Lightest lightest({{9, 4}, {6, 3}, {1, 1}}, {}, {rig.limits, rig.budget, methods});
  CHECK(ForcedBags::spelled(lightest.find(Goal::exactly(60), rig.meter)) == "60 weighs 27");
}

TEST_CASE("a run of possible piles closes only beyond the gaps in the lengths") {
  for (const char* const set : {"1,2,5", "3,-1:1", "3,7,-1:2"}) {
    Solver solver(MoveSet::parse(set), {}, Question::of_length("1,4.."));
    const std::vector<Answer> answers = answers_of(solver, 0, 200);
    const auto last =
        answers.rend() - std::find(answers.rbegin(), answers.rend(), std::nullopt) - 1;
    const Sighting found = solver.find(Landmark::last_impossible);
    CHECK((last > 190 ? found.is_endless : found.pile == last));
  }
}

TEST_CASE("the list of states finds the lightest, nearest, shortest and greatest bag on a side") {
  Dice dice(38);
  for (int round = 0; round < 1500; ++round) {
    const std::int64_t top =
        std::array<std::int64_t, 3>{6, 40, 1'000'000'000'000'000}.at(dice.between(0, 2));
    const std::int64_t side = round % 2 == 0 ? 1 : -1;
    const Count kind = dice.between(0, 3);
    std::vector<PlainPart> parts(dice.between(1, 9));
    for (PlainPart& part : parts) {
      const std::int64_t size = any_signed(dice, 1, top);
      const std::array<std::int64_t, 4> values{any_signed(dice, -1, top), size, size + top / 5, 1};
      part = {size * (dice.between(0, 5) == 0 ? -1 : 1), -side * values.at(kind),
              dice.between(0, 3) == 0 ? 3U : 1U};
    }
    ForcedBags forced("state list", items_of(parts));
    const std::vector<PlainBag> bags =
        all_bags(parts, 27, std::numeric_limits<std::int64_t>::max());
    const std::int64_t pile =
        bags[dice.between(0, bags.size() - 1)].total + side * any_signed(dice, 0, 2);
    const auto order = [&](const PlainBag& bag) {
      return std::tuple(side * bag.total > side * pile, bag.weight, -side * bag.total, bag.moves);
    };
    const PlainBag& best = *std::min_element(bags.begin(), bags.end(),
                                             [&](auto& a, auto& b) { return order(a) < order(b); });
    const Goal goal{.low = side > 0 ? -detail::boundless : pile,
                    .high = side > 0 ? pile : detail::boundless,
                    .prefers_high = side > 0,
                    .is_open = true};
    INFO("round ", round);
    REQUIRE(forced.find(goal) == ForcedBags::spelled(Best{best.total, best.weight}));
    const auto uses = forced.lightest.greatest_at_hand(goal, forced.meter);
    REQUIRE((uses == best.uses || (!uses && top > 40)));
  }
}

TEST_CASE("a bound on the number of pieces ends the list of states, and loses nothing") {
  Dice dice(39);
  int bounded_rounds = 0;
  for (int round = 0; round < 30; ++round) {
    std::vector<PlainPart> parts(150);
    for (PlainPart& part : parts) {
      const std::int64_t size = any_signed(dice, 1, 3000);
      const Count copies = dice.between(1, 2);
      part = round % 2 == 0 ? PlainPart{size, -size - 300, copies}
                            : PlainPart{size + 300, -size, copies};
    }
    const std::vector<Item> items = items_of(parts);
    const Signed pile = any_signed(dice, 20'000, 90'000);
    const Goal goal{.low = pile - 3300, .high = pile, .prefers_high = true, .is_open = true};
    ForcedBags states("state list", items);
    const Best best = ForcedBags("weight table", items).lightest.find(goal, states.meter).value();
    REQUIRE(states.find(goal) == ForcedBags::spelled(best));
    std::vector<detail::Piece> pieces;
    for (const Item& item : items) {
      pieces.insert(pieces.end(), item.supply, {item.take, -item.weight, 0, 1});
    }
    const Signed bound = detail::bound_by_count(pieces, pile, -best.weight - 1, states.meter);
    REQUIRE(bound >= -best.weight);
    bounded_rounds += bound < 300 - best.weight ? 1 : 0;
  }
  CHECK(bounded_rounds >= 20);
}

TEST_CASE("the table of ways counts the bags of each total and weight") {
  Dice dice(494);
  Rig rig;
  const detail::Arithmetic arithmetic{std::nullopt, rig.budget, rig.meter};
  int served = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<PlainPart> parts(dice.between(1, 4));
    for (PlainPart& part : parts) {
      part = {any_signed(dice, 0, 6) * (dice.between(0, 2) == 0 ? -1 : 1), any_signed(dice, 0, 2),
              dice.between(1, 4)};
      if (part.weight > 0 && dice.between(0, 1) == 0) part.supply = largest;
    }
    detail::WaysTable table(items_of(parts), {-8, 12, 6, false});
    if (!table.price()) continue;
    ++served;
    std::map<std::pair<std::int64_t, std::int64_t>, Count> counts;
    for (const PlainBag& bag : all_bags(parts, 22, 12)) ++counts[{bag.total, bag.weight}];
    for (std::int64_t total = -8; total <= 12; ++total) {
      for (std::int64_t weight = 0; weight <= 6; ++weight) {
        const Match pile{static_cast<Pile>(std::abs(total)), weight};
        const detail::CountCells sum =
            table.count(detail::CountedPiles(pile, total < 0), nullptr, arithmetic);
        std::string room;
        REQUIRE(std::string(sum.spell(0, room)) == std::to_string(counts[{total, weight}]));
      }
    }
  }
  CHECK(served == 300);
}

TEST_CASE("halves answer a game of few takes with supplies as the general search does") {
  Dice dice(24);
  for (int round = 0; round < 150; ++round) {
    std::vector<TakeRun> stock(dice.between(3, 9));
    for (TakeRun& run : stock) run = {dice.between(1, 40), dice.between(1, 2)};
    const Game game({MoveSet::with_supplies(stock)});
    const Count length = dice.between(2, 5);
    const std::array<Question, 3> questions{
        {{}, {Question::Plays::longest}, {Question::Plays::of_lengths, {{length, length}}}}};
    const Question& question = questions[static_cast<std::size_t>(round % 3)];
    Forced halves(game, {"halves"}, question);
    Forced search(game, {"general search"}, question);
    for (Pile pile = 121; pile < 160; ++pile) {
      REQUIRE(shown(halves.fewest(pile)) == shown(search.fewest(pile)));
    }
  }
}

}  // namespace
}  // namespace stones::test
