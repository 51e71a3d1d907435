#include <algorithm>
#include <numeric>

#include "package/problem.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using Stock = std::vector<TakeRun>;

constexpr Count unlimited = ~Count{0};
constexpr Pile most_compared = 1'000'000;
constexpr std::size_t most_stocked = 2000;
constexpr std::size_t most_slips_at_each_end = 64;

/// A player's takes up to `limit`, falling, if they are few enough.
std::optional<Stock> stock_of(const MoveSet& set, Pile limit) {
  Stock stock;
  for (auto take = set.largest_up_to(limit); take; take = set.largest_up_to(*take - 1)) {
    if (stock.size() == most_stocked) return std::nullopt;
    stock.push_back({*take, set.supply(*take).value_or(unlimited)});
  }
  return stock;
}

/// Collects, for each wrong game, one pile at which its answer is wrong.
class SlipFinder {
 public:
  SlipFinder(const Problem& problem, const Limits& limits)
      : game_(problem.rules.game),
        plan_(problem.plan),
        jury_{problem.jury.solver, problem.jury.question, problem.jury.wording},
        limits_(limits) {}

  /// These differ from the question at small piles, if at all.
  void try_neighbouring_questions() {
    const auto try_with = [&](const auto& change) {
      Question wrong = jury_.question;
      change(wrong);
      within_reach(
          [&] { defeat(game_, wrong, 0, std::min(plan_.max_pile, plan_.min_pile + 1000)); });
    };
    const Question& question = jury_.question;
    if (plan_.min_pile > most_compared) return;
    if (counts(jury_.question)) {
      try_with([](Question& wrong) { wrong.ordered = !wrong.ordered; });
      try_with([](Question& wrong) {
        wrong.plays = Question::Plays::of_lengths;
        wrong.lengths = {{0, unlimited}};
      });
    }
    if (question.plays != Question::Plays::shortest) {
      try_with([](Question& wrong) {
        wrong.plays = Question::Plays::shortest;
        wrong.lengths.clear();
      });
    }
    if (!question.lengths.empty()) {
      try_with([](Question& wrong) { wrong.lengths[0].least = 0; });
    }
    if (jury_.question.side != Side::exactly) {
      try_with([](Question& wrong) { wrong.side = Side::exactly; });
    }
  }

  /// Small piles whose exact counts pass the modulus, 32 bits and 64 bits.
  void try_overflows() {
    Question exact = jury_.question;
    std::vector<Count> bounds{exact.modulus.value_or(1) - 1, ~std::uint32_t{0}, ~Count{0}};
    exact.modulus.reset();
    Solver solver(game_, limits_, exact);
    const Jury jury{solver, exact, {}};
    const Pile last = std::min(plan_.max_pile, most_compared);
    within_reach([&] {
      for (Pile pile = plan_.min_pile; pile <= last && !bounds.empty(); pile += 1 + pile / 8) {
        const std::optional<Count> count = detail::plain_value(jury.lines_for({&pile, 1})[0]);
        if (std::erase_if(bounds, [&](Count bound) { return !count || count > bound; }) > 0) {
          piles.push_back(pile);
        }
      }
    });
  }

  void try_other_starters() {
    for (std::size_t player = 1; player < game_.players(); ++player) {
      defeat(game_.starting_with(player), 1, plan_.max_pile);
    }
  }

  void try_without_largest_take(std::size_t player) {
    const Pile largest = game_.moves(player).largest_up_to(plan_.max_pile).value_or(0);
    if (largest < 2) return;
    // Far out, a game without its largest take may be a much harder one, so the pile goes untried.
    if (plan_.max_pile <= most_compared) {
      defeat(with_set(game_, player, game_.with_max_take(largest - 1).moves(player)), largest,
             plan_.max_pile);
    } else if (largest >= plan_.min_pile && plan_.max_pile - largest >= player) {
      piles.push_back(largest + player);
    }
  }

  void try_wrong_supplies() {
    // A wrong game is spelled out take by take, so it is right only up to the last of them.
    Pile last = plan_.max_pile;
    std::vector<Stock> stocks;
    while (stocks.size() < game_.players()) {
      if (std::optional<Stock> stock = stock_of(game_.moves(stocks.size()), last)) {
        stocks.push_back(std::move(*stock));
      } else {
        last /= 2;
      }
    }
    Game unsupplied = game_;
    for (std::size_t player = 0; player < stocks.size(); ++player) {
      Stock endless = stocks[player];
      for (TakeRun& run : endless) run.times = unlimited;
      if (!endless.empty()) {
        unsupplied = with_set(unsupplied, player, MoveSet::with_supplies(endless));
      }
    }
    defeat(unsupplied, 1, last);
    for (std::size_t player = 0; player < stocks.size(); ++player) {
      for (std::size_t at = 0; at < stocks[player].size(); ++at) {
        if (std::min(at, stocks[player].size() - 1 - at) < most_slips_at_each_end) {
          try_off_by_one(player, stocks[player], at, last);
        }
      }
    }
  }

  std::vector<Pile> piles;

 private:
  static Game with_set(const Game& game, std::size_t player, const MoveSet& set) {
    std::vector<MoveSet> sets;
    for (std::size_t other = 0; other < game.players(); ++other) {
      sets.push_back(other == player ? set : game.moves(other));
    }
    return Game(sets);
  }

  /// The slip shows only in a play that makes the take as often as the larger supply allows.
  void try_off_by_one(std::size_t player, Stock stock, std::size_t at, Pile last) {
    const auto [take, supply] = stock[at];
    if (supply == unlimited) return;
    for (const Count wrong : {supply + 1, supply - 1}) {
      if (std::max(wrong, supply) > last / take) continue;
      stock[at].times = wrong;
      if (wrong == 0) stock.erase(stock.begin() + static_cast<std::ptrdiff_t>(at));
      if (stock.empty()) return piles.push_back(std::max(take, plan_.min_pile));
      defeat(with_set(game_, player, MoveSet::with_supplies(stock)), std::max(wrong, supply) * take,
             last);
    }
  }

  /// A wrong question may be a much harder one, and then goes untried.
  static void within_reach(const std::function<void()>& work) {
    try {
      work();
    } catch (const LimitError& error) {
      if (error.cause() == LimitError::Cause::cancelled) throw;
    } catch (const InputError&) {
      return;  // It has no bound.
    }
  }

  void defeat(const Game& wrong, Pile first, Pile last) {
    defeat(wrong, jury_.question, first, last);
  }

  /// The two agree below `first`. Where piles are too many to compare, it tries the next few.
  void defeat(const Game& wrong, const Question& question, Pile first, Pile last) {
    first = std::max(first, plan_.min_pile);
    if (first > last) return;
    const Pile most_tries = last <= most_compared ? last : first <= most_compared ? 1000 : 3;
    const Pile end = first + std::min(most_tries, last - first);
    Solver solver(wrong, limits_, question);
    const Jury slipping{solver, question, jury_.wording};
    for (std::vector<Pile> some{first};;) {
      const std::vector<std::string> right = jury_.lines_for(some);
      const auto differs =
          std::mismatch(right.begin(), right.end(), slipping.lines_for(some).begin()).first;
      if (differs != right.end()) {
        return piles.push_back(some[static_cast<std::size_t>(differs - right.begin())]);
      }
      const Pile done = some.back();
      if (done == end) return;
      some.resize(std::min<Pile>({2 * some.size(), 4096, end - done}));
      std::iota(some.begin(), some.end(), done + 1);
    }
  }

  const Game& game_;
  const TestPlan& plan_;
  Jury jury_;  // Of the answers alone.
  const Limits& limits_;
};

}  // namespace

std::vector<Pile> piles_against_slips(const Problem& problem, const Limits& limits) {
  SlipFinder finder(problem, limits);
  finder.try_other_starters();
  bool has_supplies = false;
  for (std::size_t player = 0; player < problem.rules.game.players(); ++player) {
    finder.try_without_largest_take(player);
    has_supplies = has_supplies || problem.rules.game.moves(player).has_supplies();
  }
  if (has_supplies) finder.try_wrong_supplies();
  finder.try_neighbouring_questions();
  if (counts(problem.jury.question)) finder.try_overflows();
  return finder.piles;
}

}  // namespace stones::app
