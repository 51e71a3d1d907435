#include "contest/generator.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <utility>
#include <vector>

#include "contest/random.hpp"
#include "contest/survey.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using Piles = std::vector<Pile>;

/// A longer test goes on with random piles or repeats, so memory does not grow with it.
constexpr Count most_chosen = 8192;

/// Distinct piles within the plan's bounds, in the order chosen.
class Choice {
 public:
  explicit Choice(const TestPlan& plan)
      : wanted_(std::min(plan.cases, most_chosen)),
        min_pile_(plan.min_pile),
        max_pile_(plan.max_pile) {}

  [[nodiscard]] std::size_t wanted() const { return wanted_; }

  /// Takes one pile from each list in turn.
  void deal(const std::vector<Piles>& lists) {
    for (std::size_t round = 0; round < wanted_; ++round) {
      for (const Piles& list : lists) {
        if (round >= list.size() || piles.size() == wanted_) continue;
        const Pile pile = list[round];
        if (pile >= min_pile_ && pile <= max_pile_ && seen_.insert(pile).second) {
          piles.push_back(pile);
        }
      }
    }
  }

  Piles piles;

 private:
  std::size_t wanted_;
  Pile min_pile_;
  Pile max_pile_;
  std::set<Pile> seen_;
};

/// A player's takes up to `max_pile`: the largest first, then a seeded choice of the others.
Piles some_takes(const MoveSet& set, Pile max_pile, Random& random) {
  constexpr int tries = 100;
  std::set<Pile> takes;
  std::optional<Pile> next = set.largest_up_to(max_pile);
  for (int tried = 0; tried < tries && next; ++tried, next = set.largest_up_to(*next - 1)) {
    takes.insert(*next);
    takes.insert(set.largest_up_to(random.up_to(max_pile)).value_or(*next));
  }
  Piles chosen(takes.begin(), takes.end());
  random.shuffle(chosen);
  if (!chosen.empty()) {
    std::iter_swap(chosen.begin(), std::max_element(chosen.begin(), chosen.end()));
  }
  return chosen;
}

Piles neighbours_of(const Piles& piles) {
  Piles neighbours;
  for (const Pile pile : piles) neighbours.insert(neighbours.end(), {pile - 1, pile + 1});
  return neighbours;
}

Piles choose_piles(const TestPlan& plan, const Game& game, const Jury& jury, Random& random) {
  Choice chosen(plan);
  Survey survey;
  if (plan.kind != TestKind::edge || jury.may_find_no_play(game)) {
    survey = survey_piles(game, jury.exact_solver, plan.min_pile, plan.max_pile, chosen.wanted(),
                          random);
  }
  if (plan.kind == TestKind::hard) {
    chosen.deal({survey.greedy_wrong, survey.hardest});
    chosen.deal({survey.next_hardest, survey.impossible});
    return chosen.piles;
  }

  const bool mixed = plan.kind == TestKind::mixed;
  // First, so that even a test of one pile defeats greedy.
  if (mixed && !survey.greedy_wrong.empty()) chosen.deal({{survey.greedy_wrong[0]}});
  chosen.deal({{plan.max_pile}, {plan.min_pile}});

  const Piles singles = some_takes(game.moves(0), plan.max_pile, random);
  const Piles replies = some_takes(game.moves(1 % game.players()), plan.max_pile, random);
  if (mixed) {
    Piles any(chosen.wanted());
    for (Pile& pile : any) pile = random.between(plan.min_pile, plan.max_pile);
    chosen.deal({survey.hardest, survey.impossible, singles, survey.greedy_wrong, any,
                 neighbours_of(singles), replies});
  } else {
    chosen.deal({survey.impossible, singles, neighbours_of(singles), replies});
    chosen.deal({neighbours_of(replies), neighbours_of({plan.min_pile, plan.max_pile})});
  }
  return chosen.piles;
}

/// The last records, the hardest first; the largest pile if none is possible.
Piles hardest_records(const TestPlan& plan, Solver& solver) {
  std::deque<Pile> records;
  solver.for_each_record_batch(plan.min_pile, plan.max_pile, [&](std::span<const Match> found) {
    for (const Match& record : found) records.push_front(record.pile);
    records.resize(std::min<Count>({records.size(), plan.cases, most_chosen}));
  });
  return records.empty() ? Piles{plan.max_pile} : Piles(records.begin(), records.end());
}

}  // namespace

TestKind parse_test_kind(std::string_view name) {
  constexpr std::array<std::string_view, 7> names{"random", "edge",  "hard",   "mixed",
                                                  "all",    "small", "records"};
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<TestKind>(found - names.begin());
  throw InputError("unknown kind " + detail::quote(name) +
                   "; choose random, edge, hard, mixed, all, small or records");
}

void generate_test(TestPlan plan, const Game& game, const Jury& jury,
                   const std::function<void(Count)>& emit_count,
                   const std::function<void(Pile)>& emit) {
  if (plan.single) plan.cases = 1;
  if (plan.kind == TestKind::all || plan.kind == TestKind::small) {
    const Count more = std::min(plan.max_pile - plan.min_pile,
                                plan.kind == TestKind::all ? ~Count{0} : plan.cases - 1);
    if (more + 1 == 0 || (plan.single && more > 0)) {
      throw InputError("one test cannot hold all these piles; choose another --kind");
    }
    emit_count(more + 1);
    for (Count done = 0; done <= more; ++done) emit(plan.min_pile + done);
    return;
  }
  if (plan.kind == TestKind::records) {
    const Piles records = hardest_records(plan, jury.exact_solver);
    emit_count(records.size());
    for (const Pile pile : records) emit(pile);
    return;
  }
  Random random(plan.seed);
  Piles chosen = plan.kind == TestKind::random ? Piles{} : choose_piles(plan, game, jury, random);
  random.shuffle(chosen);
  const bool repeats = plan.kind == TestKind::edge || plan.kind == TestKind::hard;
  emit_count(plan.cases);
  for (Count done = 0; done < plan.cases; ++done) {
    emit(repeats || done < chosen.size() ? chosen[done % chosen.size()]
                                         : random.between(plan.min_pile, plan.max_pile));
  }
}

}  // namespace stones::app
