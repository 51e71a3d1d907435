// Forces each engine for ranges. None of the others that are named can answer a range.
#include <doctest/doctest.h>

#include <map>

#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

using detail::Stretch;
using Sets = std::vector<std::string>;
using Found = std::vector<std::pair<Pile, Answer>>;

/// `right(pile)` is the pile's answer.
template <class Right>
void check_hunt(Forced& forced, Pile first, Pile last, detail::Wanted wanted, const Right& right) {
  Found expected;
  Found found;
  for (Pile pile = first; pile <= last; ++pile) {
    if (wanted.holds(right(pile))) expected.emplace_back(pile, right(pile));
  }
  forced.report({first, last, Stretch::Need::matches, wanted}, [&](Pile pile, Answer moves) {
    if (wanted.holds(moves)) found.emplace_back(pile, moves);
  });
  REQUIRE_MESSAGE((found == expected), first, "..", last, " from ", wanted.least,
                  " moves: ", found.size(), " for ", expected.size());
}

template <class Right>
void check_answers_and_census(Forced& forced, Pile first, Pile last, const Right& right) {
  std::map<Answer, Count> expected;
  Pile next = first;
  forced.report({first, last}, [&](Pile pile, Answer moves) {
    if (pile != next++ || moves != right(pile)) FAIL("pile ", pile, ": ", shown(moves));
    ++expected[moves];
  });
  REQUIRE(next == last + 1);
  std::map<Answer, Count> counted;
  forced.report(
      {first, last, Stretch::Need::census}, [&](Pile, Answer moves) { ++counted[moves]; },
      [&](const CensusRow& row) { counted[row.moves] += row.piles; });
  std::erase_if(counted, [](const auto& row) { return row.second == 0; });
  REQUIRE((counted == expected));
}

TEST_CASE("layers match the reference for dense sets of any players") {
  const Sets dense{"squares",         "primes",          "k*(3*k-1)/2", "cubes",       "triangular",
                   "k*(k+1)*(k+2)/6", "k^2+5",           "2*k^2",       "squares,3^k", "2^a*3^b",
                   "primes,1",        "squares,40..900", "primes,5*k+1"};
  Dice dice(40);
  for (int round = 0; round < 40; ++round) {
    Sets sets(dice.between(1, 3));
    for (std::string& set : sets) set = dense[dice.between(0, dense.size() - 1)];
    INFO(joined(sets));
    const Reference reference(game_of(sets), 20'000);
    const auto right = [&](Pile pile) { return reference.at(pile); };
    Forced forced(game_of(sets), {"layers", "general search"});
    const Pile first = round % 2 == 0 ? dice.between(0, 1) : dice.between(1, 15'000);
    check_answers_and_census(forced, first, reference.last(), right);
    check_hunt(forced, first, reference.last(), {dice.between(2, 5), largest, true}, right);
    check_hunt(forced, first, reference.last(), {2, 2}, right);
  }
}

TEST_CASE("layers match the reference for sets whose takes start late or end early") {
  const Sets bounded{"700..9000", "4100..4130", "1..5000", "6..1100", "97*k+2946", "k^2+3000"};
  const Sets dense{"primes", "squares", "2000..7000"};
  Dice dice(41);
  for (int round = 0; round < 24; ++round) {
    Sets sets{bounded[dice.between(0, bounded.size() - 1)], dense[dice.between(0, 2)]};
    if (round % 2 == 0) std::swap(sets[0], sets[1]);
    INFO(joined(sets));
    const Reference reference(game_of(sets), 12'000);
    const auto right = [&](Pile pile) { return reference.at(pile); };
    Forced forced(game_of(sets), {"layers", "general search"});
    const Pile first = round % 3 == 0 ? dice.between(1, 9000) : 1;
    check_answers_and_census(forced, first, reference.last(), right);
    check_hunt(forced, first, reference.last(), {dice.between(2, 4), largest, true}, right);
  }
}

TEST_CASE("layers match the table over many segments" * doctest::test_suite("threads")) {
  for (const Sets& sets : std::vector<Sets>{{"cubes"},
                                            {"k^4", "cubes"},
                                            {"1100000..1100900"},
                                            {"5..1200000"},
                                            {"cubes", "1200000..1900000"}}) {
    INFO(joined(sets));
    constexpr Pile last = 3'000'000;
    Forced table(game_of(sets), {"table"});
    std::vector<Answer> answers(last + 1);
    for (Pile pile = last; pile > 0; --pile) answers[pile] = table.fewest(pile);
    const auto right = [&](Pile pile) { return answers[pile]; };
    Forced forced(game_of(sets), {"layers", "general search"}, {},
                  {.max_memory = 8 << 20, .threads = 2});
    check_answers_and_census(forced, 1, last, right);
    check_hunt(forced, 1'000'003, last, {6}, right);
  }
}

TEST_CASE("layers match the reference where only a small prime changes the parity") {
  for (const Sets& sets : std::vector<Sets>{{"primes", "3^k"},
                                            {"3^k+1", "primes"},
                                            {"primes", "210*k"},
                                            {"primes", "primes,9", "2*k^2"},
                                            {"k^2+k", "3^k", "primes"}}) {
    INFO(joined(sets));
    const Reference reference(game_of(sets), 20'000);
    Forced forced(game_of(sets), {"layers", "general search"});
    check_answers_and_census(forced, 1, reference.last(),
                             [&](Pile pile) { return reference.at(pile); });
  }
}

TEST_CASE("layers serve a far block while all that is stored lies below the smallest take") {
  const Game game = game_of({"squares", "3000000..5000000"});
  Forced search(game, {"general search"});
  Forced forced(game, {"layers", "general search"});
  check_answers_and_census(forced, 20'000'000, 20'020'000,
                           [&](Pile pile) { return search.fewest(pile); });
}

TEST_CASE("layers serve a dear block that no other engine would serve for less") {
  // Long runs of odd piles are in no layer, so the shifts never stop early.
  const Game game = game_of({"primes", "213460,233782,343504,505590,603029,642010"});
  Forced search(game, {"general search"});
  Forced forced(game, {"layers", "general search"});
  Pile next = 1;
  forced.report({1, 1'100'000}, [&](Pile pile, Answer moves) {
    if (pile != next++ || (pile % 9973 == 0 && moves != search.fewest(pile))) FAIL("pile ", pile);
  });
  CHECK(next == 1'100'001);
}

/// It quotes next to nothing, and then works for ever.
class Boaster final : public detail::RangeEngine {
 public:
  std::optional<RangePrice> range_price(const Stretch&) override { return RangePrice{0, 1e-9}; }
  void run(const Stretch&, detail::Delegate&, detail::Meter& meter,
           const detail::Deliver&) override {
    while (true) meter.tick(100);
  }
};

/// It reports one pile at a time, for a thousand steps each.
class Plodder final : public detail::RangeEngine {
 public:
  std::optional<RangePrice> range_price(const Stretch&) override { return RangePrice{0, 1e-9}; }
  void run(const Stretch& stretch, detail::Delegate&, detail::Meter& meter,
           const detail::Deliver& deliver) override {
    for (Pile pile = stretch.first; pile <= stretch.last; ++pile) {
      meter.tick(1000);
      if (!deliver({pile, std::span<const Match>()})) return;
    }
  }
};

template <class Engine>
std::vector<detail::EngineEntry> table_and() {
  std::vector list = Forced::entries({"table"});
  list.push_back({"rival",
                  detail::EngineEntry::Lifetime::per_range,
                  {detail::Aim::shortest},
                  [](detail::GameContext&) -> std::unique_ptr<detail::Engine> {
                    return std::make_unique<Engine>();
                  }});
  return list;
}

TEST_CASE_TEMPLATE("an engine that is slower than it says gets a small share of the work", Engine,
                   Boaster, Plodder) {
  const std::vector list = table_and<Engine>();
  Rig rig;
  const Game game = game_of({"squares"});
  detail::Chooser chooser(game, {}, rig.limits, rig.budget, list);
  Pile done = 0;
  const Stretch hunt{1, 3'000'000, Stretch::Need::matches};
  detail::RangeChooser(chooser).answer_range(hunt, rig.meter, [&](const detail::Report& report) {
    // However dear a report is to its reader, the end of a turn does not cut it short.
    rig.meter.tick(100'000'000);
    CHECK(report.last > std::exchange(done, report.last));
    return true;
  });
  CHECK(done == hunt.last);
  std::map<std::string_view, MethodWork> work;
  for (const MethodWork& one : rig.meter.work()) work[one.method] = one;
  CHECK(work["rival"].steps > 0);
  CHECK(work["rival"].steps < 30'000'000);  // The whole range would take it 3 * 10^9 or more.
  CHECK(work["rival"].piles + work["table"].piles == hunt.last);
}

/// Does from a table what an engine hands back, and counts the piles that it was asked about.
class TableDelegate final : public detail::Delegate {
 public:
  explicit TableDelegate(Forced& table) : table_(table) {}

  detail::Outcome search(detail::Position position, Count, unsigned, detail::Meter&) override {
    ++piles_asked;
    return detail::Outcome::of(table_.fewest(position.pile, position.mover));
  }
  void answer_each(std::span<const Pile> piles, std::size_t mover, detail::Meter&,
                   const std::function<bool(Pile, Answer)>& visit) override {
    piles_asked += piles.size();
    for (const Pile pile : piles) {
      if (!visit(pile, table_.fewest(pile, mover))) return;
    }
  }
  void answer_range(const Stretch& range, detail::Meter& meter,
                    const detail::Deliver& deliver) override {
    detail::RangeChooser(table_.chooser).answer_range(range, meter, deliver);
  }
  void note_lasting_work(detail::Steps) override {}

  Count piles_asked = 0;

 private:
  Forced& table_;
};

TEST_CASE("the sieve finds every pile that needs many moves") {
  for (const Sets& sets : std::vector<Sets>{
           {"2^k", "3^k"}, {"2^k,3^k"}, {"2^k", "5^k", "3^k"}, {"3*2^k", "2*3^k,5"}}) {
    INFO(joined(sets));
    constexpr Pile first = 1'500'003;
    constexpr Pile last = 3'000'000;
    Forced table(game_of(sets), {"table"});
    Count most = 0;
    for (Pile pile = last; pile >= first; --pile) {
      most = std::max(most, table.fewest(pile).value_or(0));
    }
    Forced forced(game_of(sets), {"sieve"}, {}, {.max_memory = 64 << 20});
    const auto sieve = Forced::entries({"sieve"})[0].make(forced.chooser.context());
    // It builds itself only for a long hunt that its rivals would be slow at.
    const Stretch hunt{first, last, Stretch::Need::matches, {most, largest, true}, 0, Pile{1} << 40,
                       0,     10};
    auto& engine = dynamic_cast<detail::RangeEngine&>(*sieve);
    REQUIRE(engine.range_price(hunt).has_value());
    TableDelegate helper(table);
    Takes found;
    Pile done = 0;
    engine.run(hunt, helper, forced.meter, [&](const detail::Report& report) {
      for (const Match& match : std::get<std::span<const Match>>(report.contents)) {
        if (hunt.wanted.holds(match.moves)) found.push_back(match.pile);
      }
      done = report.last;
      return true;
    });
    Takes expected;
    for (Pile pile = first; pile <= last; ++pile) {
      if (hunt.wanted.holds(table.fewest(pile))) expected.push_back(pile);
    }
    CHECK(done == last);
    CHECK(found == expected);
    CHECK(helper.piles_asked < (last - first) / 2);
  }
}

TEST_CASE("listing finds every pile that needs few moves") {
  Dice dice(41);
  for (int round = 0; round < 100; ++round) {
    const Sets sets = dice.any_sets(3, 60, false);
    INFO(joined(sets));
    const Reference reference(game_of(sets), 700);
    Forced forced(game_of(sets), {"listing", "general search"});
    check_hunt(forced, dice.between(1, 300), reference.last(),
               {dice.between(1, 2), dice.between(2, 3)},
               [&](Pile pile) { return reference.at(pile); });
  }
}

}  // namespace
}  // namespace stones::test
