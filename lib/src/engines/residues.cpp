// Serves finite sets whose largest takes add up to some millions, for any number of players.
// A play is so many rounds of largest takes, less a loss: what its other takes fall short by. The
// pile fixes the loss modulo a round, and the least such loss is a shortest path over residues.
// That proves a bound, which is the answer if the path needs no more moves than the players have.
// Cost: a round's sum * takes. Source: Gomory's group relaxation (1965), by add_residue_edge().
#include <algorithm>

#include "engines/engine.hpp"
#include "numbers/round_robin.hpp"
#include "rules/terms.hpp"

namespace stones::detail {
namespace {

class Residues final : public Engine {
 public:
  explicit Residues(Workshop& shop) : shop_(shop), paths_(&shop.budget) {}

  std::optional<Steps> price(const Question& question) override {
    if (question.supplied || question.slack > tuning::widest_residue_slack) return std::nullopt;
    if (!paths_.empty()) {
      const Bound bound = bound_for(question);
      return bound.is_exact || bound.moves > question.floor ? std::optional<Steps>(0)
                                                            : std::nullopt;
    }
    if (!std::exchange(is_measured_, true)) measure();
    return round_ != 0 && question.pile > round_
               ? std::optional<Steps>(round_ * losses_.size() + round_)
               : std::nullopt;
  }

  std::optional<Answer> answer(Question& question, Meter& meter) override {
    if (paths_.empty() && !build(meter)) return std::nullopt;
    const Bound bound = bound_for(question);
    if (bound.is_exact) return bound.moves;
    question.floor = std::max(question.floor, bound.moves.value_or(0));
    return std::nullopt;
  }

  std::size_t recall(std::span<const Pile> piles, const VisitAnswer& visit) override {
    std::size_t done = 0;
    for (; !paths_.empty() && done < piles.size() && !shop_.supplies.may_bind(piles[done]);
         ++done) {
      const Bound bound = bound_for({piles[done]});
      if (!bound.is_exact) break;
      visit(piles[done], bound.moves);
    }
    return done;
  }

 private:
  struct Bound {
    Answer moves;
    bool is_exact = true;
  };

  // A path's cost is the whole rounds that it loses, and below that its number of moves.
  static constexpr std::uint64_t one_round = std::uint64_t{1} << 32;

  void measure() {
    std::vector<std::vector<Pile>> sets;
    for (std::size_t player = 0; player < shop_.game.players(); ++player) {
      auto takes = list_takes(shop_.game.moves(player), tuning::most_residue_takes);
      if (!takes || takes->empty()) return;
      sets.push_back(std::move(*takes));
    }
    period_ = std::count(sets.begin(), sets.end(), sets[0]) == std::ssize(sets) ? 1 : sets.size();
    Wide round = 0;
    for (std::size_t player = 0; player < period_; ++player) {
      round += largest_[player] = sets[player][0];
      for (const Pile take : sets[player]) losses_.push_back(largest_[player] - take);
    }
    std::sort(losses_.begin(), losses_.end());
    losses_.erase(std::unique(losses_.begin(), losses_.end()), losses_.end());
    if (round <= std::min(shop_.budget.limit() / 16, one_round / 2)) {
      round_ = static_cast<Pile>(round);
    }
  }

  bool build(Meter& meter) {
    std::pmr::vector<std::uint64_t> paths(&shop_.budget);
    if (round_ > shop_.budget.available() / 10) return round_ = 0, false;
    paths.assign(round_, max_u64);
    paths[0] = 0;
    for (const Pile loss : losses_) add_residue_edge(paths, loss, 1, one_round, meter);
    paths_.swap(paths);
    return true;
  }

  [[nodiscard]] Bound bound_for(const Question& question) const {
    Bound best;
    for (Pile pile = question.pile - question.slack; pile - 1 < question.pile; ++pile) {
      Pile begun = 0;  // The most that the moves after the last whole round take.
      for (std::size_t extra = 0; extra < period_;
           begun += largest_[(question.mover + extra++) % period_]) {
        const Pile residue = (begun + round_ - pile % round_) % round_;
        const std::uint64_t path = paths_[residue];
        if (path == max_u64) continue;
        const Wide total = Wide{pile} + residue + Wide{path / one_round} * round_;
        const Wide rounds = (total - begun) / round_;
        const Count moves = clamp_to_u64(rounds * period_ + extra);
        const bool is_exact = path % one_round <= rounds;
        if (!best.moves || moves < *best.moves || (moves == *best.moves && is_exact)) {
          best = {moves, is_exact};
        }
      }
    }
    // For one set, a path that needs too many moves is the only way to lose so little.
    if (!best.is_exact && period_ == 1 && question.slack == 0) {
      best.moves = clamp_to_u64(Wide{*best.moves} + 1);
    }
    if (best.moves > std::min(question.ceiling, question.pile)) return {};
    return question.pile == 0 ? Bound{0} : best;
  }

  Workshop& shop_;
  bool is_measured_ = false;
  std::size_t period_ = 1;
  PerPlayer<Pile> largest_{};
  Pile round_ = 0;  // 0 if it serves nothing.
  std::vector<Pile> losses_;
  std::pmr::vector<std::uint64_t> paths_;
};

}  // namespace

std::unique_ptr<Engine> make_residues(Workshop& shop) {
  for (std::size_t player = 0; player < shop.game.players(); ++player) {
    if (is_endless(shop.game.moves(player))) return nullptr;
  }
  return std::make_unique<Residues>(shop);
}

}  // namespace stones::detail
