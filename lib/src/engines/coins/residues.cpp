// Serves finite sets whose largest takes add up to some millions, for any number of players.
// A shortest play is so many rounds of largest takes, less a loss: what its other takes fall short
// by. The pile fixes the loss modulo a round, and the least such loss is a shortest path over
// residues. That proves a bound, which is the answer if the path needs no more moves than the
// players have. A longest play is the mirror image: rounds of smallest takes, and the least gain.
// Cost: a round's sum * takes. Source: Gomory's group relaxation (1965), by add_residue_edge().
#include <algorithm>

#include "engines/common/engine.hpp"
#include "numbers/round_robin.hpp"
#include "rules/terms.hpp"

namespace stones::detail {
namespace {

class Residues final : public TableEngine {
 public:
  explicit Residues(GameContext& context)
      : context_(context),
        aim_(context.aim == Aim::longest ? Aim::longest : Aim::shortest),
        period_(context.teams.count == 1 ? 1 : context.game.players()),
        paths_(&context.budget) {}

  std::optional<Steps> price(const Request& request) override {
    // Each pile of an interval is looked at, so in a wider one a search is quicker.
    constexpr Pile widest_residue_slack = 1 << 10;
    if (request.aim != aim_ || request.respects_supplies || request.slack > widest_residue_slack) {
      return std::nullopt;
    }
    if (!paths_.empty()) {
      const Outcome outcome = outcome_for(request);
      const bool is_news =
          !outcome.is_undecided() || (aim_ == Aim::longest ? outcome.moves() < request.max_moves
                                                           : outcome.moves() > request.min_moves);
      return is_news ? std::optional<Steps>(0) : std::nullopt;
    }
    if (!std::exchange(is_measured_, true)) measure();
    return round_ != 0 && request.pile > round_
               ? std::optional<Steps>(round_ * distances_.size() + round_)
               : std::nullopt;
  }

  Outcome answer(const Request& request, Steps /*allowance*/, Meter& meter) override {
    if (paths_.empty()) build(meter);
    return paths_.empty() ? Outcome::undecided() : outcome_for(request);
  }

  std::size_t recall(std::span<const Pile> piles, const VisitAnswer& visit) override {
    std::size_t done = 0;
    for (; !paths_.empty() && done < piles.size(); ++done) {
      if (piles[done] == 0 || context_.supplies.may_bind(piles[done])) break;
      const Outcome outcome = outcome_for({piles[done]});
      if (outcome.is_undecided()) break;
      visit(piles[done], outcome.answer());
    }
    return done;
  }

  [[nodiscard]] Pile reach() const override { return 0; }

 private:
  // A path's cost is the whole rounds that its distances make, and below that its number of moves.
  // A round is below 2^31, and a shortest path visits no residue twice, so neither half overflows.
  static constexpr std::uint64_t one_round = std::uint64_t{1} << 32;

  void measure() {
    Wide round = 0;
    for (std::size_t player = 0; player < period_; ++player) {
      const auto takes = list_takes(context_.game.moves(player), most_residue_takes);
      if (!takes || takes->empty()) return;
      const Pile usual = usual_take_[player] =
          aim_ == Aim::longest ? takes->back() : takes->front();
      round += usual;
      for (const Pile take : *takes) {
        distances_.push_back(std::max(usual, take) - std::min(usual, take));
      }
    }
    std::sort(distances_.begin(), distances_.end());
    distances_.erase(std::unique(distances_.begin(), distances_.end()), distances_.end());
    // A gain may be many rounds long, and a path of them must still count its rounds in 31 bits.
    if (round <= std::min(context_.budget.limit() / 16, one_round / 2) &&
        distances_.back() < one_round / 2) {
      round_ = static_cast<Pile>(round);
    }
  }

  void build(Meter& meter) {
    if (round_ > context_.budget.available() / 10) {
      round_ = 0;
      return;
    }
    std::pmr::vector<std::uint64_t> paths(round_, max_u64, &context_.budget);
    paths[0] = 0;
    for (const Pile distance : distances_) {
      add_residue_edge(paths, distance % round_, distance / round_ * one_round + 1, one_round,
                       meter);
    }
    paths_.swap(paths);
  }

  struct Bound {
    Count moves;
    bool is_reached;
  };

  /// For plays that end `extra` moves into a round, where those moves' usual takes make `begun`.
  /// The path may give all its distances to one player, which works if each has that many turns.
  [[nodiscard]] std::optional<Bound> bound_for(Pile pile, std::size_t extra, Pile begun) const {
    const Pile short_by = (begun + round_ - pile % round_) % round_;
    const Pile residue = aim_ == Aim::longest ? (round_ - short_by) % round_ : short_by;
    const std::uint64_t path = paths_[residue];
    if (path == max_u64) return std::nullopt;
    const Wide distance = residue + Wide{path / one_round} * round_;
    if (aim_ == Aim::longest && distance + begun > pile) return std::nullopt;
    const Wide usual_total = aim_ == Aim::longest ? pile - distance : pile + distance;
    const Wide rounds = (usual_total - begun) / round_;
    return Bound{clamp_to_u64(rounds * period_ + extra), path % one_round <= rounds};
  }

  [[nodiscard]] Outcome outcome_for(const Request& request) const {
    const bool longest = aim_ == Aim::longest;
    std::optional<Bound> best;
    for (Pile pile = request.pile - request.slack; pile - 1 < request.pile; ++pile) {
      Pile begun = 0;
      for (std::size_t extra = 0; extra < period_; ++extra) {
        const std::optional<Bound> bound = bound_for(pile, extra, begun);
        begun += usual_take_[(request.mover + extra) % period_];
        if (!bound) continue;
        if (!best || (bound->moves == best->moves ? bound->is_reached
                                                  : (bound->moves > best->moves) == longest)) {
          best = bound;
        }
      }
    }
    if (!best) return Outcome::impossible();
    // For one set, the path has the fewest moves of any with so little loss. If they are too many,
    // the play must lose a round more.
    if (!longest && !best->is_reached && period_ == 1 && request.slack == 0) {
      best->moves = clamp_to_u64(Wide{best->moves} + 1);
    }
    if (longest ? best->moves < request.min_moves
                : best->moves > std::min(request.max_moves, request.pile)) {
      return Outcome::impossible();
    }
    return best->is_reached ? Outcome::found(best->moves) : Outcome::undecided(best->moves);
  }

  GameContext& context_;
  Aim aim_;
  std::size_t period_;
  bool is_measured_ = false;
  PerPlayer<Pile> usual_take_{};
  Pile round_ = 0;  // 0 if it serves nothing.
  std::vector<Pile> distances_;
  std::pmr::vector<std::uint64_t> paths_;
};

}  // namespace

std::unique_ptr<Engine> make_residues(GameContext& context) {
  for (std::size_t player = 0; player < context.game.players(); ++player) {
    if (is_endless(context.game.moves(player))) return nullptr;
  }
  return std::make_unique<Residues>(context);
}

}  // namespace stones::detail
