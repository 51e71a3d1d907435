// Serves hunts for possible piles, where the plays of the wanted lengths are few. It lists the
// totals of them all, so no other pile can match. Cost: by the number of those plays.
#include <algorithm>

#include "engines/common/range_engine.hpp"
#include "engines/ranges/totals.hpp"
#include "merge_equal.hpp"

namespace stones::detail {
namespace {

/// A listing takes at most about a hundredth of a second, and may always take some microseconds. It
/// starts with so many piles.
constexpr Steps longest_listing = 1 << 22;
constexpr double shortest_listing = 1 << 13;
constexpr Pile first_listing_length = 1 << 12;

class Listing final : public RangeEngine {
 public:
  explicit Listing(GameContext& context) : context_(context), plays_(&context.budget) {
    for (std::size_t player = 0; player < context.game.players(); ++player) {
      smallest_ =
          std::min(smallest_, smallest_from(context.game.moves(player), 1).value_or(max_u64));
    }
  }

  std::optional<RangePrice> range_price(const Stretch& stretch) override {
    const bool serves =
        stretch.need == Stretch::Need::matches && !stretch.wanted.impossible && stretch.first > 0;
    if (!serves) return std::nullopt;
    // Piles between the totals cost nothing, and any price would cut a long gap into many turns.
    return RangePrice{0, 0, 0, RangePrice::Kind::best_case};
  }

  void run(const Stretch& stretch, Delegate& delegate, Meter& meter,
           const Deliver& deliver) override {
    const Steps most = std::min(longest_listing, context_.budget.available() / 8);
    for (Pile first = stretch.first;;) {
      const Pile last = last_within(first, length_, stretch.last);
      // It is of no use unless it beats its rivals.
      const double worth = (static_cast<double>(last - first) + 1) * stretch.rate_to_beat;
      const auto allowance =
          static_cast<Steps>(std::min(worth + shortest_listing, static_cast<double>(most)));
      const Steps before = meter.steps();
      if (!meter.within(allowance, [&] { list(first, last, stretch.wanted.most, meter); })) {
        const bool was_too_long = allowance == most && length_ > 1;
        length_ = was_too_long ? divide_up<Pile>(length_, 4) : first_listing_length;
        if (was_too_long) continue;
        return;
      }
      if (meter.steps() - before < most / 4) length_ = clamp_to_u64(Wide{length_} * 2);
      if (context_.aim != Aim::shortest) answer_listed(delegate, meter);
      if (!deliver({last, std::span<const Match>(plays_)}) || last == stretch.last) return;
      first = last + 1;
    }
  }

 private:
  /// Leaves each total with the least of its lengths. Every shorter length is listed too, so that
  /// is the fewest moves.
  void list(Pile first, Pile last, Count longest, Meter& meter) {
    const Game& game = context_.game;
    const Wide round = std::max<Wide>(largest_round(game, last), 1);
    const Count fewest = static_cast<Count>((first - 1) / round) * game.players() + 1;
    Totals totals(game, context_.budget, meter);
    plays_.clear();
    for (auto moves = context_.next_length(fewest);
         moves && *moves <= std::min(longest, last / smallest_);
         moves = *moves == max_u64 ? std::nullopt : context_.next_length(*moves + 1)) {
      totals.list(*moves, 0, first, last, [&](Pile total) {
        plays_.push_back({total, moves});
        return true;
      });
    }
    merge_equal(
        plays_, [](const Match& play) { return play.pile; },
        [](Match& best, const Match& play) { best.moves = std::min(best.moves, play.moves); });
  }

  /// For any other question, the totals are only the piles that may match.
  void answer_listed(Delegate& delegate, Meter& meter) {
    std::vector<Pile> piles;
    for (const Match& play : plays_) piles.push_back(play.pile);
    plays_.clear();
    delegate.answer_each(piles, 0, meter, [&](Pile pile, Answer moves) {
      plays_.push_back({pile, moves});
      return true;
    });
  }

  GameContext& context_;
  Pile smallest_ = max_u64;
  Pile length_ = first_listing_length;
  std::pmr::vector<Match> plays_;
};

}  // namespace

std::unique_ptr<Engine> make_listing(GameContext& context) {
  return std::make_unique<Listing>(context);
}

}  // namespace stones::detail
