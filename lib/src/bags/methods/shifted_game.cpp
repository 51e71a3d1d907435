// Serves any takes if every move weighs the same, so that only the length matters. The engines of
// games are asked about the raised takes, one length after another, and never see a sign.
// RaisedGame says why the plays are the same. Cost: that of those engines, for each length tried.
#include "bags/method.hpp"
#include "bags/raised_game.hpp"
#include "choice/pile_answer.hpp"
#include "plays/play_walk.hpp"

namespace stones::detail {
namespace {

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
    // With no weights, other lengths are as light.
    if ((weight_ == 0 && !goal.moves) || raised_->is_mirrored()) return std::nullopt;
    Uses uses(problem_.items.size());
    if (moves_ == 0) return uses;
    const auto pile = static_cast<Pile>(raised_->pile_for(goal.low, moves_).value_or(0));
    const Meter::Booking booking(meter, "play walk");
    PlayWalk walk(*chooser_, {pile, 0}, moves_, meter);
    if (!walk.next()) return std::nullopt;
    const Play play = walk.play();
    std::size_t index = 0;
    for (auto [take, times] : play.tally(0)) {
      for (; times > 0; ++index) {
        const Item& item = problem_.items[index];
        if (raised_->pile_for(item.take, 1) == take) {
          times -= uses[index] = std::min(times, item.supply);
        }
      }
    }
    return uses;
  }

 private:
  void make_game(const Goal& goal, Meter& meter) {
    meter.tick(100 * problem_.items.size());
    Question question{weight_ < 0 ? Question::Plays::longest : Question::Plays::shortest};
    if (problem_.items.back().take < 0 || goal.moves) {
      question = {Question::Plays::of_lengths, {{1, max_u64}}};
    }
    chooser_.emplace(raised_.emplace(problem_.items).game(), question, problem_.limits,
                     problem_.budget);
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
    const std::optional<Signed> pile = raised_->pile_for(total, moves);
    if (moves > max_u64 || pile > max_u64) return Outcome::undecided();
    if (!pile || *pile < moves) return Outcome::impossible();
    Request request = chooser_->context().request_for(static_cast<Pile>(*pile));
    request.min_moves = request.max_moves = static_cast<Count>(moves);
    request.respects_supplies =
        chooser_->context().supplies.may_bind(request.pile, request.max_moves);
    return chooser_->decide(request, meter);
  }

  BagProblem problem_;
  Signed weight_;
  std::optional<RaisedGame> raised_;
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
