// Serves ranges anywhere in a game without supplies, where the sets are so dense that a few moves
// reach most piles. Threads take a block each. The stored layers start small, and one doubles
// whenever a block cannot do without, up to a fixed size. Cost for a pile: a few hundred bit
// operations, done 256 at a time.
// Layer k is the k-fold sumset of the takes, as a bitset. A set bit is always a real play, and a
// pile that the layers leave open is searched, so it is exact.
#include <algorithm>
#include <deque>

#include "engines/ranges/layer_solver.hpp"

namespace stones::detail {
namespace {

/// Where plays are usually longer, a table is quicker.
constexpr Count most_usual_layers = 10;

/// The takes are listed for one run at a time, so it goes far enough to repay that.
Pile last_of_one_run(Pile first) { return clamp_to_u64(Wide{first} * 2 + Wide{16} * layer_block); }

class Layers final : public RangeEngine {
 public:
  explicit Layers(GameContext& context) : context_(context) {}

  std::optional<RangePrice> range_price(const Stretch& stretch) override {
    // A list of more takes costs too much to go through for each block.
    constexpr double most_listed_layer_takes = 1 << 22;
    // Estimates: the start, and each layer for each pile.
    constexpr double steps_to_start_layers = 3e5;
    constexpr double layer_steps_per_pile = 0.06;
    const Pile last = std::min(stretch.horizon, last_of_one_run(stretch.first));
    if (last >> 60 != 0 ||
        context_.supplies.may_bind(std::min(last, 2 * stretch.first + layer_block))) {
      return std::nullopt;
    }
    double listed = 0;
    for (std::size_t player = 0; player < context_.game.players(); ++player) {
      listed += TakeSource::estimate_listed(context_.game.moves(player), 2 * last);
    }
    const Count moves =
        std::max(usual_moves(last, stretch.mover), context_.next_length(1).value_or(max_u64));
    if (moves > most_usual_layers || listed > most_listed_layer_takes) return std::nullopt;
    const double set_up = store_ ? 0 : steps_to_start_layers + 40 * listed;
    const bool needs_one = stretch.need == Stretch::Need::matches;  // A hunt may skip the others.
    return RangePrice{set_up, layer_steps_per_pile * static_cast<double>(needs_one ? 1 : moves)};
  }

  void run(const Stretch& stretch, Delegate& delegate, Meter& meter,
           const Deliver& deliver) override {
    if (!store_) store_.emplace(context_, stretch.mover, stretch.horizon);
    Stretch rest = stretch;
    rest.last =
        std::min({stretch.last, last_of_one_run(stretch.first), context_.supplies.harmless_up_to});
    if (!fits_in_memory([&] { store_->prepare(rest.last, meter); })) return store_.reset();
    while (const std::optional<Count> layer = solve_blocks(rest, delegate, meter, deliver)) {
      // With two blocks, the takes just below a block leave each of its piles a stored rest.
      const Pile size =
          std::min(2 * std::max(store_->size_of(*layer), layer_block), largest_size(rest));
      if (size <= store_->size_of(*layer)) return;
      // A layer is not worth much more than a rival would spend on the rest of the range.
      const double rival = static_cast<double>(rest.horizon - rest.first) * rest.rate_to_beat;
      const auto worth = static_cast<Steps>(std::min(4 * rival + 2e6, 1e18));
      const Steps before = meter.steps();
      bool has_grown = false;
      const auto grow = [&] { has_grown = store_->grow(*layer, size, dearest_pace(rest), meter); };
      if (!fits_in_memory([&] { meter.within(worth, grow); })) {
        largest_size_ = size / 2 / layer_block * layer_block;
        return store_.reset();
      }
      if (!has_grown) return;
      delegate.note_lasting_work(meter.steps() - before);
    }
  }

 private:
  /// The fewest moves whose plays outnumber the piles up to `last`, and can be as large.
  [[nodiscard]] Count usual_moves(Pile last, std::size_t mover) const {
    PerTeam<double> turns{};
    double plays = 1;
    Wide most = 0;
    Count moves = 0;
    for (; moves <= most_usual_layers && (plays < 4 * static_cast<double>(last) || most < last);
         ++moves) {
      const std::size_t player = (mover + moves) % context_.game.players();
      const MoveSet& set = context_.game.moves(player);
      plays *= estimate_count(set, last) / ++turns[context_.teams.of_player[player]];
      most += set.largest_up_to(last).value_or(0);
    }
    return moves;
  }

  /// A block that costs more steps for each pile is better left to another engine.
  [[nodiscard]] Steps dearest_pace(const Stretch& stretch) const {
    // A block may cost so much for each pile, or up to the second figure if no rival is cheaper.
    constexpr double fair_layer_pace = 40;
    constexpr double dearest_layer_pace = 4000;
    return static_cast<Steps>(
        std::clamp(stretch.rate_to_beat, fair_layer_pace, dearest_layer_pace));
  }

  [[nodiscard]] Pile largest_size(const Stretch& stretch) const {
    return std::min(largest_size_,
                    (std::min(stretch.horizon, largest_size_) / layer_block + 1) * layer_block);
  }

  /// Moves the start of `rest` on as it reports. Returns the layer that must grow first, if any.
  std::optional<Count> solve_blocks(Stretch& rest, Delegate& delegate, Meter& meter,
                                    const Deliver& deliver) {
    using Kind = LayerSolver::Result::Kind;
    const Stretch all = rest;
    const auto block_of = [&](const Task& task) {
      Stretch block = all;
      block.first += task.index * layer_block;
      block.last = last_within(block.first, layer_block, all.last);
      return block;
    };
    std::deque<LayerSolver> solvers;
    for (unsigned worker = 0; worker < context_.threads; ++worker) {
      solvers.emplace_back(context_, *store_, largest_size(all), usual_moves(all.last, all.mover),
                           [&, worker](Pile pile, Count min_moves, Meter& own) {
                             return delegate.search({pile, all.mover}, min_moves, worker, own);
                           });
    }
    std::vector<LayerSolver::Result> results(2 * solvers.size());
    std::deque<Digest> digests;
    while (digests.size() < results.size()) digests.emplace_back(&context_.budget);

    const auto compute = [&](const Task& task, Meter& own) {
      const Stretch block = block_of(task);
      const auto allowance =
          (static_cast<Steps>(block.size()) + layer_block / 16) * dearest_pace(all);
      const auto solve = [&] { return solvers[task.worker].solve(block, digests[task.slot], own); };
      std::optional<LayerSolver::Result> result;
      const bool fits = fits_in_memory([&] { result = own.result_within(allowance, solve); });
      results[task.slot] = fits && result ? *result : LayerSolver::Result{Kind::unsuited};
    };
    std::optional<Count> too_small;
    const std::size_t blocks = (all.last - all.first) / layer_block + 1;
    run_tasks({blocks, context_.threads, results.size()}, meter, compute, [&](const Task& task) {
      const auto [kind, layer] = results[task.slot];
      if (kind == Kind::needs_larger_layer) too_small = layer;
      if (kind != Kind::solved) return false;
      const Stretch block = block_of(task);
      rest.first = block.last + 1;
      return deliver(digests[task.slot].report(block.first, block.last));
    });
    return too_small;
  }

  GameContext& context_;
  std::optional<LayerStore> store_;
  Pile largest_size_ = largest_layer;
};

}  // namespace

std::unique_ptr<Engine> make_layers(GameContext& context) {
  // Powers are too sparse, and windows serve them.
  return context.powers ? nullptr : std::make_unique<Layers>(context);
}

}  // namespace stones::detail
