// Serves any takes if every move weighs the same, so that only the length matters. k takes add up
// to N just if, each raised by s, they add up to N + k*s. Raised far enough they are an ordinary
// game, so its engines are asked about one length after another, and never see a sign.
#include "bags/method.hpp"
#include "choice/pile_answer.hpp"
#include "plays/play_walk.hpp"

namespace stones::detail {
namespace {

/// A take t becomes (t * factor + shift) / unit, which is whole and positive.
struct Raising {
  Signed factor = 1;
  Signed shift = 0;
  Signed unit = 1;

  /// What a total of so many takes becomes, if that is whole.
  [[nodiscard]] std::optional<Signed> of(Signed total, Signed moves = 1) const {
    const Signed raised = bounded_product(total, factor) + bounded_product(shift, moves);
    return raised % unit == 0 ? std::optional(raised / unit) : std::nullopt;
  }
};

/// Any raising is right. The takes of a formula such as 3^k-7 become plain powers, which have the
/// quickest engines. Others become as small as they can.
Raising raising_for(std::span<const Item> items) {
  const Signed least = items.back().take;
  if (least > 0) return {};
  const Signed gap = items.size() < 3 ? 0 : items[items.size() - 2].take - least;
  if (const Signed base = gap == 0 ? 0 : (items[items.size() - 3].take - least) / gap - 1;
      base >= 2 && base >> 32 == 0) {
    const Raising powers{base - 1, gap - least * (base - 1), gap};
    Signed power = 1;
    const auto is_next = [&](const Item& item) {
      return powers.of(item.take) == std::exchange(power, bounded_product(power, base));
    };
    if (std::find_if_not(items.rbegin(), items.rend(), is_next) == items.rend()) return powers;
  }
  Signed step = 0;
  for (const Item& item : items) step = common_divisor(step, item.take - least);
  step = std::max<Signed>(step, 1);
  return {1, step - least, step};
}

class ShiftedGame final : public BagMethod {
 public:
  explicit ShiftedGame(const BagProblem& problem)
      : problem_(problem), weight_(problem.items[0].weight) {}

  /// Of several totals it tries only the preferred one, which settles the goal if weights are 0.
  std::optional<Steps> price(const Goal& goal) override {
    if (goal.low != goal.high && weight_ != 0 && !goal.moves) return std::nullopt;
    return 1000 + (chooser_ ? 0 : 100 * problem_.items.size());
  }

  Verdict solve(const Goal& goal, Meter& meter) override {
    if (!chooser_) make_game(goal, meter);
    const Signed total = goal.preferred();
    const Outcome outcome = problem_.items.back().take > 0 && !goal.moves
                                ? ask_unshifted(total, meter)
                                : try_lengths(total, goal, meter);
    if (!outcome.is_found()) return {.gives_up = outcome.is_undecided() || goal.low != goal.high};
    moves_ = outcome.moves();
    return {.best = Best{total, bounded_product(moves_, weight_)}};
  }

  std::optional<Uses> greatest(const Goal& goal, Meter& meter) override {
    if (weight_ == 0 && !goal.moves) return std::nullopt;  // Other lengths are as light.
    Uses uses(problem_.items.size());
    if (moves_ == 0) return uses;
    const auto pile = static_cast<Pile>(raising_.of(goal.low, moves_).value_or(0));
    const Meter::Booking booking(meter, "play walk");
    PlayWalk walk(*chooser_, {pile, 0}, moves_, meter);
    if (!walk.next()) return std::nullopt;
    const Play play = walk.play();
    std::size_t index = 0;
    for (auto [take, times] : play.tally(0)) {
      for (; times > 0; ++index) {
        const Item& item = problem_.items[index];
        if (raising_.of(item.take) == take) times -= uses[index] = std::min(times, item.supply);
      }
    }
    return uses;
  }

 private:
  void make_game(const Goal& goal, Meter& meter) {
    meter.tick(100 * problem_.items.size());
    raising_ = raising_for(problem_.items);
    std::vector<TakeRun> listed;
    for (const Item& item : problem_.items) {
      const Signed take = raising_.of(item.take).value_or(0);
      if (take <= max_u64) listed.push_back({static_cast<Pile>(take), item.supply});
    }
    Terms terms;
    terms.add(std::move(listed));
    game_.emplace(std::vector{Terms::make_set(std::move(terms))});
    Question question{weight_ < 0 ? Question::Plays::longest : Question::Plays::shortest};
    if (problem_.items.back().take < 0 || goal.moves) {
      question = {Question::Plays::of_lengths, {{1, max_u64}}};
    }
    chooser_.emplace(*game_, question, problem_.limits, problem_.budget);
  }

  Outcome ask_unshifted(Signed total, Meter& meter) {
    if (total > max_u64) return Outcome::undecided();
    const auto pile = static_cast<Pile>(total);
    return Outcome::of(answer_request(*chooser_, chooser_->context().request_for(pile), meter));
  }

  Outcome try_lengths(Signed total, const Goal& goal, Meter& meter) {
    const std::span<const Item> items = problem_.items;
    Signed least = total == 0 ? 0
                              : divide_up(size_of(total),
                                          size_of((total > 0 ? items.front() : items.back()).take));
    Signed most = UseBounds(items, Goal::exactly(total)).moves();
    meter.tick(10 * items.size());
    if (goal.moves || (goal.weight && weight_ != 0)) {
      const Signed moves = goal.moves ? *goal.moves : *goal.weight / weight_;
      least = std::max(least, moves);
      most = std::min(most, moves);
    }
    // A turn that was cut short has ruled out some lengths for good.
    if (asked_ != std::tuple(total, least, most)) tried_ = 0;
    asked_ = {total, least, most};
    for (; tried_ <= most - least; ++tried_) {
      const Outcome outcome =
          try_length(total, weight_ < 0 ? most - tried_ : least + tried_, meter);
      if (!outcome.is_impossible()) return outcome;
    }
    return Outcome::impossible();
  }

  Outcome try_length(Signed total, Signed moves, Meter& meter) {
    meter.tick(20);
    if (moves == 0) return total == 0 ? Outcome::found(0) : Outcome::impossible();
    const std::optional<Signed> pile = raising_.of(total, moves);
    const bool is_huge =
        size_of(total) >> 80 != 0 || size_of(bounded_product(raising_.shift, moves)) == boundless;
    if (is_huge || moves > max_u64 || pile > max_u64) return Outcome::undecided();
    if (!pile || *pile < moves) return Outcome::impossible();
    Request request = chooser_->context().request_for(static_cast<Pile>(*pile));
    request.min_moves = request.max_moves = static_cast<Count>(moves);
    request.respects_supplies =
        chooser_->context().supplies.may_bind(request.pile, request.max_moves);
    return chooser_->decide(request, meter);
  }

  BagProblem problem_;
  Signed weight_;
  Raising raising_;
  std::optional<Game> game_;
  std::optional<Chooser> chooser_;
  std::tuple<Signed, Signed, Signed> asked_;
  Signed tried_ = 0;
  Count moves_ = 0;  // Of the last bag that it found.
};

}  // namespace

std::unique_ptr<BagMethod> make_shifted_game(const BagProblem& problem) {
  const auto differs = [&](const Item& item) { return item.weight != problem.items[0].weight; };
  if (std::any_of(problem.items.begin(), problem.items.end(), differs)) return nullptr;
  return std::make_unique<ShiftedGame>(problem);
}

}  // namespace stones::detail
