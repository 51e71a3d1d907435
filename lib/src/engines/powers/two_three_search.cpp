// Serves bases 2 and 3. Most of a TernaryWalk goes into branches that spend nearly every move on
// high digits. LowDigitList finds all such plays directly, so the walk may then skip them.
// Between them the two cover every play. Cost: exponential in the moves; milliseconds for 64 bits.
#include <algorithm>

#include "engines/powers/low_digit_list.hpp"
#include "engines/powers/search_of_powers.hpp"
#include "engines/powers/ternary_walk.hpp"

namespace stones::detail {
namespace {

/// For bases 2 and 3. Below the first two, a whole walk costs less than a pass over the list of low
/// digits. The costs are rough. One pass serves so many lengths, as a pile rarely needs more.
constexpr Count list_from_moves = 15;
constexpr Pile list_from_pile = Pile{1} << 50;
constexpr Steps steps_to_build_list = 200'000;
constexpr Steps steps_to_scan_list = 30'000;
constexpr Count lengths_per_scan = 3;

class TwoThreeSearch final : public SearchOfPowers {
 public:
  explicit TwoThreeSearch(const PowerGame& game) : SearchOfPowers(game) {}

  std::optional<Steps> price(const Request& request) override {
    const bool serves = request.is_plain() && game().teams[0].is_whole_up_to(request.pile) &&
                        game().teams[1].is_whole_up_to(request.pile);
    return serves ? std::optional<Steps>(0) : std::nullopt;
  }

 private:
  Probe probe(const Request& request, Count ceiling, Meter& meter) override {
    const Pile pile = request.pile;
    const TwoThreeQuota wanted = quota(ceiling, request.mover);
    if (wanted.threes > TernaryWalk::most_digits) return {Probe::Result::cannot_tell};
    Answer found;
    const std::function accept = [&](Pile by_threes) {
      for (Count moves = request.min_moves; moves <= ceiling && !found; ++moves) {
        if (quota(moves, request.mover).takes(pile - by_threes, by_threes)) found = moves;
      }
      return found.has_value();
    };
    const bool is_long = ceiling >= list_from_moves && pile >= list_from_pile;
    if (!is_long || steps_without_list_ < steps_to_build_list) {
      const Steps before = meter.steps();
      walk_.finds(pile, wanted, 0, meter, accept);
      if (is_long) steps_without_list_ += meter.steps() - before;
    } else {
      scan_list(request, ceiling, meter);
      if (std::none_of(listed_totals_.begin(), listed_totals_.end(), accept)) {
        walk_.finds(pile, wanted, LowDigitList::most_digits + 1, meter, accept);
      }
    }
    return unless_of_no_use(request, found);
  }

  /// One pass over the list serves several lengths of play for the same pile.
  void scan_list(const Request& request, Count ceiling, Meter& meter) {
    if (!list_) list_.emplace();
    const TwoThreeQuota wanted = quota(ceiling, request.mover);
    if (request.pile == listed_pile_ && wanted.twos <= listed_quota_.twos &&
        wanted.threes <= listed_quota_.threes) {
      return;
    }
    meter.tick(steps_to_scan_list);
    listed_quota_ = quota(ceiling + lengths_per_scan - 1, request.mover);
    listed_totals_ = list_->totals(request.pile, listed_quota_);
    listed_pile_ = request.pile;
  }

  [[nodiscard]] TwoThreeQuota quota(Count moves, std::size_t mover) const {
    const PerTeam<Count> quotas = game().turns.quotas(moves, mover);
    return {quotas[0], quotas[1]};
  }

  TernaryWalk walk_;
  Steps steps_without_list_ = 0;
  std::optional<LowDigitList> list_;
  Pile listed_pile_ = 0;
  TwoThreeQuota listed_quota_{};
  std::vector<Pile> listed_totals_;
};

}  // namespace

std::unique_ptr<Engine> make_two_three_search(GameContext& context) {
  const std::optional<PowerGame>& game = context.powers;
  const bool suits =
      game && game->teams.size() == 2 && game->teams[0].base() == 2 && game->teams[1].base() == 3;
  return suits ? std::make_unique<TwoThreeSearch>(*game) : nullptr;
}

}  // namespace stones::detail
