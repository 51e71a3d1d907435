// Serves hunts for the few piles that need many moves, in a game without supplies. It is a
// segmented sieve: a pile falls as soon as some first moves leave a rest that is known to be easy.
// Only piles with a real short play fall, and a search settles each survivor, so it is exact. Cost:
// a few bit operations for each pile; ThresholdSieve has the details.
#include <algorithm>
#include <bit>

#include "engines/ranges/threshold_sieve.hpp"

namespace stones::detail {
namespace {

/// Measured in the default game: a sieve's best rate, and its cost for each rest and player.
constexpr double sieve_steps_per_pile = 0.002;
constexpr double steps_per_sieve_rest = 0.45;

/// A guess at that cost without windows, until a sieve has been built.
constexpr double steps_per_other_sieve_rest = 2;

class Sieve final : public RangeEngine {
 public:
  explicit Sieve(GameContext& context) : context_(context) {}

  std::optional<RangePrice> range_price(const Stretch& stretch) override {
    const Wanted& wanted = stretch.wanted;
    const Pile size = next_size(stretch, worth(stretch));
    if (stretch.need != Stretch::Need::matches || context_.supplies.may_bind(stretch.horizon) ||
        (wanted.least < 3 && !wanted.is_only_impossible()) || (!sieve_ && size == 0)) {
      return std::nullopt;
    }
    return RangePrice{0, sieve_steps_per_pile + stretch.share_wanted * steps_per_survivor / 4,
                      size == 0 ? 0 : 2 * worth(stretch), RangePrice::Kind::best_case};
  }

  void run(const Stretch& stretch, Delegate& delegate, Meter& meter,
           const Deliver& deliver) override {
    const double steps = worth(stretch);
    if (const Pile size = next_size(stretch, steps); size != 0) {
      const Steps before = meter.steps();
      bool is_built = false;
      const bool fits = fits_in_memory([&] {
        is_built = meter.within(static_cast<Steps>(2 * steps), [&] {
          sieve_ = std::make_unique<ThresholdSieve>(context_, size, delegate, meter);
        });
      });
      const auto spent = static_cast<double>(meter.steps() - before);
      if (is_built) built_ = {stretch.spent + spent, stretch.first};
      if (!fits) largest_size_ = size / 2;
      const auto rests = static_cast<double>(size * context_.game.players());
      steps_per_rest_ = (fits && !is_built ? 4 : 1) * spent / rests;
      delegate.note_lasting_work(meter.steps() - before);
    }
    if (!sieve_) return;
    sift(stretch, delegate, meter, [&](const Report& report) {
      built_.has_served = true;
      return deliver(report);
    });
  }

 private:
  /// The steps that a new sieve may take to build. It must repay them, so it gets at most what the
  /// rest of the hunt would take without it. But a hunt may end at any pile, so it also gets only
  /// half of the work done or foreseen. If the last sieve was never of use, the next gets far less.
  [[nodiscard]] double worth(const Stretch& stretch) const {
    // The share of a hunt's time that a sieve may take to build. A hunt may end at any pile, so no
    // more than about ten seconds of its future count.
    constexpr double sieve_share = 0.5;
    constexpr double longest_foreseen_hunt = 3e9;
    if (sieve_ && !built_.has_served) return stretch.spent * sieve_share / 8;
    double rate = stretch.rate_to_beat;
    if (sieve_) {
      const auto piles = static_cast<double>(stretch.first - built_.pile + 1);
      rate = std::min(rate, (stretch.spent - built_.spent) / piles);
    }
    const double rest = static_cast<double>(stretch.horizon - stretch.first) * rate;
    const double work = std::max(stretch.spent, std::min(rest, longest_foreseen_hunt));
    return std::min(rest, work * sieve_share);
  }

  /// The size of a sieve for so many steps, if that should replace the present one, or 0.
  [[nodiscard]] Pile next_size(const Stretch& stretch, double steps) const {
    constexpr Pile smallest_sieve = 1 << 18;  // A smaller sieve is used up before it is built.
    const std::size_t players = context_.game.players();
    const Pile bytes_per_eight =
        players * ThresholdSieve::counts_kept + (context_.powers ? 2 : 16 * players);
    const double affordable = std::max(steps, 0.0) / static_cast<double>(players) / steps_per_rest_;
    // The first sieve's worth rests on a rival's price, so it must also have many piles to serve.
    const Pile served = (stretch.horizon - stretch.first) / (sieve_ ? 1 : 8);
    const Pile size = std::bit_floor(std::min({stretch.first, served, largest_size_,
                                               context_.budget.limit() / bytes_per_eight * 8,
                                               static_cast<Pile>(std::min(affordable, 1e18))}));
    return size >= (sieve_ ? 4 * sieve_->size() : smallest_sieve) ? size : 0;
  }

  void sift(const Stretch& stretch, Delegate& delegate, Meter& meter,
            const Deliver& deliver) const {
    constexpr Pile largest_sieve_task = 1 << 25;  // A task then takes well under a second.
    const Count moves = stretch.wanted.is_only_impossible() ? 254 : stretch.wanted.least - 1;
    // Once the piles have doubled, a larger sieve may be in order.
    const Pile last = last_within(stretch.first, stretch.first, stretch.last);
    const Pile share = (last - stretch.first) / context_.threads / sieve_->block_size() + 1;
    const Pile size = std::min({share * sieve_->block_size(), sieve_->size(), largest_sieve_task});
    const auto first_of = [&](const Task& task) { return stretch.first + task.index * size; };

    // A block is the rival's once its searches have cost what the rival would. A long hunt allows
    // up to 64 times that, since a stop for a few hard piles would leave the sieve idle for long.
    const Pile allowed_piles = std::clamp((stretch.horizon - stretch.first) / 256,
                                          sieve_->block_size(), 64 * sieve_->block_size());
    const double steps_per_block = static_cast<double>(allowed_piles) * stretch.rate_to_beat;

    struct Sifted {
      std::vector<Match> matches;
      Pile piles = 0;  // How many are dealt with.
    };
    std::vector<Sifted> results(2 * std::size_t{context_.threads});
    const auto compute = [&](const Task& task, Meter& own) {
      Sifted& sifted = results[task.slot] = {};
      const auto settle = [&](Pile block_last, std::span<const Pile> candidates) {
        for (const Pile pile : candidates) {
          // Most have a play of just `moves`, and to find it is far quicker than to rule out less.
          if (!stretch.wanted.is_only_impossible()) {
            const Outcome hopeful = delegate.search({pile, 0}, moves, task.worker, own);
            if (hopeful.is_found() && hopeful.moves() <= moves) continue;
          }
          const Outcome outcome = delegate.search({pile, 0}, 1, task.worker, own);
          if (outcome.is_undecided()) return;
          sifted.matches.push_back({pile, outcome.answer()});
        }
        sifted.piles = block_last - first_of(task) + 1;
      };
      sieve_->sift(first_of(task), last_within(first_of(task), size, last), moves, own,
                   [&](Pile block_last, std::span<const Pile> candidates) {
                     own.within(static_cast<Steps>(std::min(steps_per_block, 1e9)) + first_turn,
                                [&] { settle(block_last, candidates); });
                     return first_of(task) + sifted.piles - 1 == block_last;
                   });
    };
    run_tasks(
        {(last - stretch.first) / size + 1, context_.threads, results.size()}, meter, compute,
        [&](const Task& task) {
          auto& [matches, piles] = results[task.slot];
          const Pile done = first_of(task) + piles - 1;
          while (!matches.empty() && matches.back().pile > done) matches.pop_back();
          return piles > 0 && deliver({done, std::span<const Match>(matches)}) && piles == size;
        });
  }

  GameContext& context_;
  std::unique_ptr<ThresholdSieve> sieve_;
  struct {
    double spent = 0;
    Pile pile = 0;
    bool has_served = false;
  } built_;
  Pile largest_size_ = max_u64;
  double steps_per_rest_ = context_.powers ? steps_per_sieve_rest : steps_per_other_sieve_rest;
};

}  // namespace

std::unique_ptr<Engine> make_sieve(GameContext& context) {
  return std::make_unique<Sieve>(context);
}

}  // namespace stones::detail
