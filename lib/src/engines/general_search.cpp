// Serves any players, sets and supplies. It descends all teams' takes together, and a branch ends
// when the turns left cannot take what is left, by size or by a congruence. A range used q times
// adds an interval, and needs no branching. Dense families come last: their takes are stepped
// through, and the last move is looked up.
// Cost: exponential in the moves, at worst. Source: branch and bound for change-making, as in
// Martello and Toth, "Knapsack Problems" (1990), chapter 5.
#include <algorithm>
#include <bit>
#include <numeric>

#include "engines/coarse_table.hpp"
#include "engines/menu.hpp"
#include "engines/residue_floor.hpp"
#include "engines/search.hpp"
#include "engines/state_cache.hpp"

namespace stones::detail {
namespace {

class GeneralSearch final : public Search {
 public:
  explicit GeneralSearch(Workshop& shop)
      : shop_(shop),
        first_part_(&shop.budget),
        next_range_(&shop.budget),
        coarse_(listed_takes(shop.game), 0, {&shop.budget, shop.caches().bytes / 2}),
        refuted_({&shop.budget, shop.caches().bytes / 2}) {}

 private:
  /// The moves left must take `rest`, or less by a multiple of `step` up to `width`.
  struct Node {
    Pile rest;
    Pile width;
    Pile step;
    Count moves;
  };

  enum class Outlook { hopeful, too_little, wrong };

  static std::vector<Pile> listed_takes(const Game& game) {
    std::vector<Pile> all;
    for (std::size_t player = 0; player < game.players(); ++player) {
      const auto takes = list_takes(game.moves(player), tuning::most_filtered_takes);
      if (!takes) return {};
      all.insert(all.end(), takes->begin(), takes->end());
    }
    return all;
  }

  Answer lower_bound(const Question& question, Meter& meter) override {
    meter_ = &meter;
    prepare_menu(question);
    const std::size_t start = skip_large(0, question.pile);
    const auto falls_short = [&](Count moves) {
      left_ = menu_->quotas(moves, question.mover);
      Wide most = question.slack;
      for (std::size_t team = 0; team < menu_->teams; ++team) {
        most += most_of(part_of(team, start), left_[team], question.pile);
      }
      return most < question.pile;
    };
    if (question.floor == question.ceiling) return question.floor;
    if (falls_short(question.pile) || !fits_a_congruence(question, start)) return std::nullopt;
    Count enough = 1;
    while (falls_short(enough)) enough = std::min(clamp_to_u64(Wide{enough} * 2), question.pile);
    return 1 + last_where(enough / 2, enough - 1, falls_short);
  }

  [[nodiscard]] bool fits_a_congruence(const Question& question, std::size_t start) const {
    PerPlayer<const Part*> firsts{};
    for (std::size_t team = 0; team < menu_->teams; ++team) firsts[team] = &part_of(team, start);
    const Menu::Congruence rule = menu_->congruence(firsts, question.mover);
    return std::any_of(rule.totals.begin(), rule.totals.begin() + menu_->players, [&](Wide total) {
      return (question.pile + rule.modulus - total) % rule.modulus <= question.slack;
    });
  }

  void prepare_menu(const Question& question) {
    stocks_ = question.supplied ? question.stocks : nullptr;
    const bool has_streams = menu_ && menu_->first_stream + 1 < menu_->parts.size();
    if (menu_ && is_reusable_ && stocks_ == nullptr && supplied_ == question.supplied &&
        question.pile <= limit_ && (!has_streams || question.pile > limit_ >> 16)) {
      return;
    }
    is_reusable_ = false;
    residues_ = {};
    steps_with_menu_ = 0;
    supplied_ = question.supplied;
    limit_ = max_u64 >> std::countl_zero(question.pile);
    const Pile split = shop_.game.players() == 1 ? tuning::longest_split_span : 1;
    const Menu& menu = menu_.emplace(shop_, question, limit_, Menu::Splitting{split, split});
    const std::size_t size = menu.parts.size();
    first_part_.assign(size * menu.teams, static_cast<std::uint32_t>(size - 1));
    next_range_.assign(size, static_cast<std::uint32_t>(size - 1));
    for (std::size_t at = size - 1; at-- > 0;) {
      const Part& part = menu.parts[at];
      std::copy_n(&first_part_[(at + 1) * menu.teams], menu.teams, &first_part_[at * menu.teams]);
      first_part_[at * menu.teams + part.team] = static_cast<std::uint32_t>(at);
      const bool is_single = !part.is_stream && part.low == part.high;
      next_range_[at] = is_single ? next_range_[at + 1] : static_cast<std::uint32_t>(at);
    }
    ++run_;
    is_reusable_ = stocks_ == nullptr;
    meter_->tick(100 * size);
  }

  Finding find(const Question& question, Count ceiling, Meter& meter) override {
    if (steps_with_menu_ > tuning::steps_before_residue_floor && !residues_.is_built()) {
      build_residue_floor(meter);
    }
    coarse_.prepare(question.pile, meter);
    const Steps before = meter.steps();
    const OnExit earn([&] {
      steps_with_menu_ += meter.steps() - before;
      if (ceiling <= tuning::longest_filtered_play) coarse_.add_credit(meter.steps() - before);
    });
    chosen_.clear();
    if (menu_->may_leave_out) {
      left_[0] = ceiling;
      cuts_for_want_of_moves_ = 0;
      if (descend(0, {question.pile, question.slack, 1, ceiling})) return {ceiling - spare_moves_};
      return {std::nullopt, cuts_for_want_of_moves_ == 0};
    }
    for (Count moves = question.floor; moves - 1 < ceiling; ++moves) {
      meter.tick(20);
      left_ = menu_->quotas(moves, question.mover);
      Wide least = 0;
      for (std::size_t team = 0; team < menu_->teams; ++team) {
        if (left_[team] > part_of(team, 0).turns) return {std::nullopt, true};
        least += Wide{left_[team]} * part_of(team, 0).smallest;
      }
      if (least > question.pile) return {std::nullopt, true};
      code_ = TurnsCode(left_, menu_->teams);
      ++run_;
      refuted_.mark_stale();
      if (descend(0, {question.pile, question.slack, 1, moves})) return {moves, false, true};
    }
    return {};
  }

  [[nodiscard]] bool may_take(Pile amount, Count moves) const {
    return residues_.may_take(amount, moves) && coarse_.may_take(amount, moves);
  }

  /// It needs every take, so a menu with long parts or streams goes without.
  void build_residue_floor(Meter& meter) {
    std::vector<Pile> takes;
    for (const Part& part : menu_->parts) {
      if (part.is_stream || part.high - part.low > ResidueFloor::modulus) return;
      for (Pile more = 0; more <= part.high - part.low; more += part.step) {
        takes.push_back(part.low + more);
      }
    }
    residues_ = ResidueFloor(std::move(takes), meter);
  }

  [[nodiscard]] const Part& part_of(std::size_t team, std::size_t at) const {
    return menu_->parts[first_part_[at * menu_->teams + team]];
  }

  /// Goes past the single takes above `rest`.
  [[nodiscard]] std::size_t skip_large(std::size_t at, Pile rest) const {
    const Part* const parts = menu_->parts.data();
    while (at < menu_->first_stream && parts[at].low > rest) {
      const Part* const fitting = std::partition_point(
          parts + at + 1, parts + std::max<std::size_t>(next_range_[at], at + 1),
          [rest](const Part& part) { return part.low > rest; });
      at = static_cast<std::size_t>(fitting - parts);
    }
    return at;
  }

  /// At least the most that `turns` moves take from `first` on, though it stops counting at
  /// `enough`.
  [[nodiscard]] Wide most_of(const Part& first, Count turns, Pile enough) const {
    Wide sum = 0;
    for (const Part* part = &first; turns > 0 && sum < enough; part = &menu_->parts[part->next]) {
      if (part->most == unlimited && part->supply == unlimited) {
        return sum + Wide{turns} * part->largest;
      }
      if (!part->leads) return sum + Wide{turns} * part->largest;
      if (part->turns == 0) break;
      const Count moves = std::min(turns, part->most);
      sum += part->most_total(moves);
      turns -= moves;
    }
    return sum;
  }

  Outlook outlook(std::size_t at, const Node& node) {
    const Pile due = node.rest - node.width;
    Wide most = 0;
    Wide least = 0;
    Pile divisor = node.width == 0 ? 0 : node.step;
    bool lacks_takes = false;
    for (std::size_t team = 0; team < menu_->teams; ++team) {
      const Count left = left_[team];
      if (left == 0) continue;
      const Part& part = part_of(team, at);
      lacks_takes |= left > part.turns;
      most += most_of(part, left, due);
      least += Wide{left} * part.smallest;
      if (divisor != 1) divisor = part.divisor == 1 ? 1 : std::gcd(divisor, part.divisor);
    }
    if (most < due) {
      cuts_for_want_of_moves_ += due <= part_of(0, at).capacity ? 1U : 0U;
      return Outlook::too_little;
    }
    if (lacks_takes && !menu_->may_leave_out) return Outlook::too_little;
    const bool wrong =
        least > node.rest || (divisor > 1 && static_cast<Pile>(node.rest - least) % divisor != 0);
    return wrong ? Outlook::wrong : Outlook::hopeful;
  }

  void go_deeper() {
    if (depth_ == tuning::deepest_recursion) {
      throw LimitError(LimitError::Cause::memory, "a play has too many distinct takes");
    }
    ++depth_;
  }

  static bool is_done(const Node& node) {
    return node.rest <= node.width && node.rest % node.step == 0;
  }

  bool descend(std::size_t at, const Node& node) {
    if (node.moves == 0 || menu_->may_leave_out) {
      spare_moves_ = node.moves;
      if (is_done(node)) return true;
    }
    at = skip_large(at, node.rest);
    if (node.moves < tuning::fewest_remembered_moves || node.width > 0 ||
        at >= menu_->first_stream || at >> 24 != 0 ||
        (!menu_->may_leave_out && code_.size > max_u64 / 2 / menu_->parts.size())) {
      return branch(at, node);
    }

    // With one team, a state fails for so many moves or fewer, and perhaps for any number.
    const bool by_budget = menu_->may_leave_out;
    const StateCache::Key key{node.rest,
                              by_budget ? Pile{1} << 63 | run_ << 24 | at
                                        : code_.of(left_, menu_->teams) * menu_->parts.size() + at};
    const Count known = refuted_.recall(key);
    if (by_budget ? known >= node.moves : known == run_) {
      cuts_for_want_of_moves_ += known == max_u64 ? 0 : 1;
      return false;
    }
    const std::uint64_t cuts_before = cuts_for_want_of_moves_;
    if (branch(at, node)) return true;
    refuted_.remember(key, !by_budget                               ? run_
                           : cuts_for_want_of_moves_ == cuts_before ? max_u64
                                                                    : node.moves);
    return false;
  }

  bool branch(std::size_t at, const Node& node) {
    for (; at < menu_->first_stream; ++at) {
      meter_->tick(5);
      if (outlook(at, node) != Outlook::hopeful) return false;
      if (const std::optional<bool> found = use_part(at, node)) return *found;
    }
    if (node.moves == 0 || outlook(at, node) != Outlook::hopeful) return false;
    if (!is_better_spelled_out(at, node)) return use_streams(at, node, max_u64);
    for (Pile steps = 0; steps <= node.width / node.step; ++steps) {
      if (use_streams(at, {node.rest - steps * node.step, 0, 1, node.moves}, max_u64)) return true;
    }
    return false;
  }

  /// Whether to try each total of an interval by itself: exact totals can be factored, and a sparse
  /// progression is quicker to step through than a dense family.
  [[nodiscard]] bool is_better_spelled_out(std::size_t at, const Node& node) const {
    if (node.width == 0 || at + 1 == menu_->parts.size()) return false;
    const Part& densest = menu_->parts[menu_->parts.size() - 2];
    const Pile totals = node.width / node.step;
    if (densest.family == nullptr || (node.moves == 1 && node.step == 1)) return false;
    return totals <= tuning::most_totals_spelled_out ||
           (node.step > 1 && static_cast<double>(totals) <
                                 densest.family->estimate_count(largest_needed(densest, node)));
  }

  /// A progression without end makes up for any smaller take of the same residue.
  static Pile largest_needed(const Part& stream, const Node& node) {
    const Pile fitting = std::min(stream.high, node.rest);
    if (node.width < node.rest || stream.family == nullptr || stream.supply != unlimited) {
      return fitting;
    }
    return std::min(fitting, stream.family->enough_for_residue(node.rest, node.step, node.moves));
  }

  /// Tries the listed part once or more. Gives nothing if it may still go unused.
  std::optional<bool> use_part(std::size_t at, const Node& node) {
    const Part& part = menu_->parts[at];
    const Count left = left_[part.team];
    if (left == 0 || part.low > node.rest) return std::nullopt;
    go_deeper();
    const OnExit restore([&] { left_[part.team] = left, --depth_; });
    Count times = std::min(part.most, node.rest - part.low < part.low ? 1 : node.rest / part.low);
    if (times > left) {
      times = left;
      ++cuts_for_want_of_moves_;
    }
    const Pile smallest = menu_->parts[part.next].smallest;
    const auto fits = [&](Count moves) {
      return part.least_total(moves) + Wide{left - moves} * smallest <= node.rest;
    };
    if (!fits(times) && smallest < part.low) times = last_where(0, times, fits);

    for (; times > 0; --times) {
      meter_->tick(5);
      if (!fits(times)) continue;
      left_[part.team] = left - times;
      const Wide least = part.least_total(times);
      Node child{node.rest - static_cast<Pile>(least), node.width, node.step, node.moves - times};
      const Wide spread = part.most_total(times) - least;
      if (spread == 0 && child.width == 0 && !may_take(child.rest, child.moves)) {
        ++cuts_for_want_of_moves_;
        if (times == 1) break;
      }
      // One move fewer gives way to one that is no larger, so it cannot make up for too little.
      const Pile width = static_cast<Pile>(std::min<Wide>(child.rest, child.width + spread));
      if (outlook(at + 1, {child.rest, width, 1, child.moves}) == Outlook::too_little &&
          part.leads) {
        return false;
      }
      if (widen(at + 1, child, spread, part.step)) return true;
    }
    return std::nullopt;
  }

  /// Goes on from a node whose total may also be raised by multiples of `step` up to `spread`.
  bool widen(std::size_t at, Node node, Wide spread, Pile step) {
    if (spread == 0 && node.width == 0) return may_take(node.rest, node.moves) && descend(at, node);
    const auto leaves_no_gap = [](Wide width, Pile fine, Pile coarse) {
      return coarse % fine == 0 && width >= coarse - fine;
    };
    const auto go_on = [&](Pile rest, Wide width) {
      return descend(at,
                     {rest, static_cast<Pile>(std::min<Wide>(width, rest)), node.step, node.moves});
    };
    if (spread == 0 || leaves_no_gap(node.width, node.step, step)) {
      return go_on(node.rest, node.width + spread);
    }
    if (node.width == 0 || leaves_no_gap(spread, step, node.step)) {
      node.step = step;
      return go_on(node.rest, node.width + spread);
    }
    for (Wide raised = 0; raised <= std::min<Wide>(spread, node.rest); raised += step) {
      meter_->tick(5);
      if (go_on(node.rest - static_cast<Pile>(raised), node.width)) return true;
    }
    return false;
  }

  /// Goes on with the stream `at`, whose takes are at most `limit`, or with the later ones.
  bool use_streams(std::size_t at, const Node& node, Pile limit) {
    if (node.moves == 0) return is_done(node);
    meter_->tick(10);
    if (outlook(at, node) != Outlook::hopeful || at + 1 == menu_->parts.size()) return false;
    const Part& part = menu_->parts[at];
    const Count left = left_[part.team];
    const bool is_teams_last = menu_->parts[part.next].turns == 0;
    if ((left == 0 || !is_teams_last) && use_streams(at + 1, node, max_u64)) return true;
    if (left == 0) return false;
    go_deeper();
    const OnExit restore([&] { left_[part.team] = left, --depth_; });
    left_[part.team] = left - 1;
    Wide least = 0;
    Wide others = node.width;
    for (std::size_t team = 0; team < menu_->teams; ++team) {
      least += Wide{left_[team]} * part_of(team, at).smallest;
      others += Wide{left_[team]} * part_of(team, at + 1).largest;
    }
    const bool is_alone = is_teams_last && left == node.moves && node.width == 0;
    limit = std::min({limit, largest_needed(part, node), static_cast<Pile>(node.rest - least)});
    for (;; --limit) {
      limit = next_take(part, limit, node.rest, is_alone ? left : 0);
      if (limit == 0 || others + Wide{left} * limit < node.rest) return false;
      if (supplied_ && !is_in_stock(part, limit)) continue;
      chosen_.emplace_back(part.team, limit);
      const Pile rest = node.rest - limit;
      if (use_streams(at, {rest, std::min(node.width, rest), node.step, node.moves - 1}, limit)) {
        return true;
      }
      chosen_.pop_back();
    }
  }

  /// The stream's largest take up to `limit` that may be one of `turns` which make `total`.
  Pile next_take(const Part& part, Pile limit, Pile total, Count turns) {
    Steps steps = part.family != nullptr ? 0 : 50;
    const Pile take = part.family != nullptr
                          ? part.family->largest_in_sum(limit, total, turns, steps)
                          : menu_->sets[part.team]->largest_up_to(limit).value_or(0);
    meter_->tick(steps);
    return take;
  }

  /// With supplies, a team is one player, and single takes belong to their own parts.
  [[nodiscard]] bool is_in_stock(const Part& part, Pile take) const {
    const MoveSet& set = *menu_->sets[part.team];
    if (supply_of(set, take) == unlimited) return true;
    if (const Span* const span = span_at(set, take)) {
      const Pile cap = stocks_ != nullptr ? (*stocks_)[part.team].largest : max_u64;
      if (span->low == std::min({span->high, cap, limit_, Terms::max_take(set)})) return false;
    }
    Count used =
        stocks_ != nullptr && (*stocks_)[part.team].take == take ? (*stocks_)[part.team].used : 0;
    for (auto one = chosen_.rbegin(); one != chosen_.rend() && *one == std::pair(part.team, take);
         ++one) {
      ++used;
    }
    return used < supply_of(set, take);
  }

  const Workshop& shop_;
  Meter* meter_ = nullptr;

  std::optional<Menu> menu_;
  Pile limit_ = 0;
  bool supplied_ = false;
  bool is_reusable_ = false;
  const Stocks* stocks_ = nullptr;
  std::pmr::vector<std::uint32_t>
      first_part_;  // For each place, each team's first part from there.
  std::pmr::vector<std::uint32_t> next_range_;  // For each place, the next that is no single take.

  CoarseTable coarse_;
  ResidueFloor residues_;
  Steps steps_with_menu_ = 0;
  StateCache refuted_;
  std::uint64_t run_ = 0;  // Tells what is remembered now from what is stale.
  TurnsCode code_;

  PerPlayer<Count> left_{};
  std::vector<std::pair<std::size_t, Pile>>
      chosen_;  // The streams' takes so far, with their teams.
  std::size_t depth_ = 0;
  Count spare_moves_ = 0;
  std::uint64_t cuts_for_want_of_moves_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_general_search(Workshop& shop) {
  return std::make_unique<GeneralSearch>(shop);
}

}  // namespace stones::detail
