// Serves large piles in games of small bases. It lists the digits of each team's total, and then
// asks which lengths those digits allow. Cost: that of DigitWalk.
// It is a branch and bound over digits, which is exact since every total has just one spelling.
#include "engines/powers/digit_walk.hpp"
#include "engines/powers/search_of_powers.hpp"

namespace stones::detail {
namespace {

class DigitSearch final : public SearchOfPowers {
 public:
  DigitSearch(const PowerGame& game, CacheAllowance allowance)
      : SearchOfPowers(game),
        filter_(game.powers, 0, {allowance.budget, allowance.bytes / 2}),
        walk_(game, {}, 0, *allowance.budget) {}

  std::optional<Steps> price(const Request& request) override {
    const bool serves = request.is_plain() && request.pile >= digit_walk_from;
    // A play has about one move for three bits of the pile.
    const auto moves = static_cast<Count>(std::bit_width(request.pile)) / 3;
    return serves ? std::optional(walk_.price(moves)) : std::nullopt;
  }

 private:
  Probe probe(const Request& request, Count ceiling, Meter& meter) override {
    const Teams& teams = game().turns;
    const PerTeam<Count> quotas = teams.quotas(ceiling, request.mover);
    if (!walk_.serves(request.pile, quotas)) return {Probe::Result::cannot_tell};

    // A total with d digits is a sum of m powers if m = d (mod b - 1) and d <= m <= the total. The
    // walk keeps no totals, so the last is sure only if nothing is split or a digit is large.
    Answer found;
    bool is_unsure = false;
    const auto accept = [&](const DigitWalk::Choice& choice) {
      for (Count moves = request.min_moves; moves <= ceiling && !found; ++moves) {
        const PerTeam<Count> turns = teams.quotas(moves, request.mover);
        bool fits = true;
        bool is_sure = true;
        for (std::size_t team = 0; team < teams.count && fits; ++team) {
          const Count digits = quotas[team] - choice.left[team];
          fits = digits <= turns[team] &&
                 (turns[team] - digits) % (game().teams[team].base() - 1) == 0 &&
                 (digits > 0 || turns[team] == 0);
          is_sure &= digits == turns[team] || (choice.has_large >> team & 1) != 0;
        }
        if (fits && is_sure) found = moves;
        is_unsure |= fits;
      }
      return found.has_value();
    };
    filter_.add_credit(walk_.price(ceiling));  // Other searches have spent that on its behalf.
    filter_.pay_by(request.pile, meter,
                   [&] { return walk_.run(request.pile, quotas, filter_, 1, meter, accept); });
    return !found && is_unsure ? Probe{Probe::Result::cannot_tell}
                               : unless_of_no_use(request, found);
  }

  CoarseTable filter_;
  DigitWalk walk_;
};

}  // namespace

std::unique_ptr<Engine> make_digit_search(GameContext& context) {
  // In a chain of powers, the plain walk meets so few states that it is the quicker.
  if (!context.powers || context.powers->is_chain) return nullptr;
  return std::make_unique<DigitSearch>(*context.powers, context.caches());
}

}  // namespace stones::detail
