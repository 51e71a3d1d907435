// Serves few distinct takes, ranges and progressions, however large, for any players and supplies.
// One variable counts the moves of each, and a range has another for how far they exceed its start.
// Cost: polynomial in the digits, but exponential in the variables. Source: isl (Verdoolaege 2010),
// whose generalised basis reduction is that of Cook, Rutherford, Scarf and Shallcross (1993).
#include "engines/engine.hpp"

#if defined(STONES_HAS_ISL)

#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/set.h>
#include <isl/val.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <string>

#include "engines/menu.hpp"

namespace stones::detail {
namespace {

std::string term(std::uint64_t factor, char letter, std::size_t index) {
  return std::to_string(factor) + letter + std::to_string(index);
}

/// In isl's notation. k is the length of the play, x a part's moves, y its steps above the start,
/// and t the moves of the player at a place in the turn order.
std::string write_program(const Menu& menu, const Question& question, Count ceiling) {
  using std::to_string;
  std::string names = "k";
  std::string rules = to_string(question.floor) + " <= k <= " + to_string(ceiling);
  const auto require = [&](const std::string& rule) { rules.append(" and ").append(rule); };
  const auto declare = [&](char letter, std::size_t index) {
    names.append(",").append(1, letter).append(to_string(index));
    return term(1, letter, index);
  };

  std::string total = "0";
  PerPlayer<std::string> balance;  // A team's moves, less its turns.
  for (std::size_t index = 0; index < menu.first_stream; ++index) {
    const Part& part = menu.parts[index];
    const std::string moves = declare('x', index);
    require("0 <= " + moves +
            (part.most < question.pile / part.low ? " <= " + to_string(part.most) : ""));
    total.append(" + ").append(term(part.low, 'x', index));
    balance[part.team].append(" + ").append(moves);
    if (part.low == part.high) continue;
    require("0 <= " + declare('y', index) +
            " <= " + term((part.high - part.low) / part.step, 'x', index));
    total.append(" + ").append(term(part.step, 'y', index));
  }
  require(to_string(question.pile - question.slack) + " <= " + total +
          " <= " + to_string(question.pile));

  std::string turns = "0";
  for (std::size_t place = 0; menu.teams > 1 && place < menu.players; ++place) {
    const std::string own = declare('t', place);
    require("t0 - 1 <= " + own + " <= " + term(1, 't', subtract_to_zero(place, 1)));
    turns.append(" + ").append(own);
    balance[menu.team_of[(question.mover + place) % menu.players]].append(" - ").append(own);
  }
  if (menu.teams == 1) balance[0] += " - k";
  if (menu.teams > 1) require("k = " + turns);
  for (std::size_t team = 0; team < menu.teams; ++team) require("0 = 0" + balance[team]);
  return "{ [" + names + "] : " + rules + " }";
}

class IntegerProgram final : public Engine {
 public:
  explicit IntegerProgram(Workshop& shop) : shop_(shop) {}

  std::optional<Steps> price(const Question& question) override {
    std::size_t variables = 0;
    for (std::size_t player = 0; player < shop_.game.players(); ++player) {
      const MoveSet& set = shop_.game.moves(player);
      if (player > 0 && !question.supplied && same_takes(set, shop_.game.moves(player - 1))) {
        continue;
      }
      variables += spans_up_to(set, question.pile).size();
      for (const SuppliedFamily& tail : Terms::of(set).tails) {
        const bool is_line =
            tail.family->degree() == 1 && (!question.supplied || tail.supply == unlimited);
        if (!is_line && tail.family->largest_up_to(question.pile) != 0) return std::nullopt;
        ++variables;
      }
    }
    if (variables > tuning::most_program_variables) return std::nullopt;
    return static_cast<Steps>(tuning::smallest_program_steps *
                              std::pow(tuning::isl_growth, std::min<std::size_t>(variables, 20)));
  }

  std::optional<Answer> answer(Question& question, Meter& meter) override {
    meter.tick(tuning::steps_to_start_isl);
    // A range with a supply is not linear, so only a short one will do, as single takes.
    const Menu menu(shop_, question, question.pile, {tuning::most_program_variables, 2});
    const auto is_linear = [](const Part& part) {
      return !part.is_stream && (part.low == part.high || part.supply == unlimited);
    };
    if (!std::all_of(menu.parts.begin(), menu.parts.end(), is_linear) ||
        menu.parts.size() > tuning::most_program_variables + 1) {
      return std::nullopt;
    }

    const Count origin = fewest_by_size(menu, question);
    question.floor = std::max(question.floor, origin);
    const Asked asked{question.pile, question.mover, question.slack, question.supplied};
    if (asked != asked_ || question.stocks != nullptr || shortest_ < question.floor) {
      shortest_.reset();
    }
    asked_ = question.stocks == nullptr ? asked : Asked{};

    // isl's own minimum halves the whole range of k, which takes some forty times as long.
    while (!shortest_ || question.floor < *shortest_) {
      const Count ceiling = shortest_ ? split(origin, question.floor, *shortest_)
                                      : std::min(question.ceiling, question.pile);
      const std::optional<Answer> found =
          sample_within_limits(write_program(menu, question, ceiling), meter);
      if (!found || (!*found && !shortest_)) return found;
      if (*found) {
        shortest_ = *found;
      } else {
        question.floor = ceiling + 1;
      }
    }
    return shortest_;
  }

 private:
  using Asked = std::tuple<Pile, std::size_t, Pile, bool>;

  /// A ceiling from `floor` to below `shortest`. The answer is most often near `origin`, so it is
  /// their geometric mean as seen from there, unless halving gives less.
  static Count split(Count origin, Count floor, Count shortest) {
    const Count halfway = floor + (shortest - 1 - floor) / 2;
    if (shortest - floor < floor - origin) return halfway;
    const double mean =
        std::sqrt(static_cast<double>(floor - origin + 1) * static_cast<double>(shortest - origin));
    return std::clamp(origin + static_cast<Count>(mean), floor, halfway);
  }

  /// So many whole rounds of largest takes fall short.
  static Count fewest_by_size(const Menu& menu, const Question& question) {
    PerPlayer<Pile> largest{};
    for (const Part& part : menu.parts) {
      largest[part.team] = std::max(largest[part.team], part.high);
    }
    Wide round = 0;
    for (std::size_t player = 0; player < menu.players; ++player) {
      round += largest[menu.team_of[player]];
    }
    const Wide rounds = (question.pile - question.slack - 1) / std::max<Wide>(round, 1);
    return clamp_to_u64(rounds * menu.players + 1);
  }

  /// The k of some solution, if there is one; nothing if isl fails.
  static std::optional<Answer> sample(isl_ctx* context, const std::string& program) {
    const std::unique_ptr<isl_point, isl_point* (*)(isl_point*)> point(
        isl_set_sample_point(isl_set_read_from_str(context, program.c_str())), isl_point_free);
    Answer moves;
    if (isl_point_is_void(point.get()) == isl_bool_false) {
      isl_val* const value = isl_point_get_coordinate_val(point.get(), isl_dim_set, 0);
      isl_val_get_abs_num_chunks(value, sizeof(Count), &moves.emplace());
      isl_val_free(value);
    }
    // After an error, isl may hand out a result that it has not proved.
    if (!point || isl_ctx_last_error(context) != isl_error_none) return std::nullopt;
    return moves;
  }

  /// isl counts operations, whose cost depends on the numbers, so its steps are read off the clock.
  std::optional<Answer> sample_within_limits(const std::string& program, Meter& meter) {
    const std::unique_ptr<isl_ctx, void (*)(isl_ctx*)> context(isl_ctx_alloc(), isl_ctx_free);
    if (!context) throw std::bad_alloc();
    isl_options_set_on_error(context.get(), ISL_ON_ERROR_CONTINUE);
    const Steps allowed = meter.steps_allowed();
    const Steps operations = allowed / steps_per_operation_ + 1;
    const bool is_bounded = operations < 0xFFFFFFFF;  // It must fit an unsigned long.
    if (is_bounded) isl_ctx_set_max_operations(context.get(), operations);

    const auto start = std::chrono::steady_clock::now();
    const std::optional<Answer> found = allowed < tuning::longest_unwatched_run
                                            ? sample(context.get(), program)
                                            : sample_watched(context.get(), program, meter);
    const auto steps = static_cast<Steps>(steps_in(std::chrono::steady_clock::now() - start));
    if (found || !is_bounded) {
      meter.tick(std::min(steps, allowed - 1));
    } else {
      steps_per_operation_ = std::clamp<Steps>(steps / operations, 1, 4 * steps_per_operation_);
      meter.tick(allowed);
    }
    return found;
  }

  /// isl calls nothing back, so a long run goes to a thread, while this one watches the limits.
  static std::optional<Answer> sample_watched(isl_ctx* context, const std::string& program,
                                              Meter& meter) {
    auto result =
        std::async(std::launch::async | std::launch::deferred, sample, context, std::cref(program));
    try {
      while (result.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout) {
        meter.check();
      }
    } catch (...) {
      isl_ctx_abort(context);
      throw;
    }
    return result.get();
  }

  Steps steps_per_operation_ = tuning::steps_per_isl_operation;
  Asked asked_;  // With the shortest play found for it, which outlasts the end of a turn.
  Answer shortest_;
  const Workshop& shop_;
};

}  // namespace

std::unique_ptr<Engine> make_integer_program(Workshop& shop) {
  return std::make_unique<IntegerProgram>(shop);
}

}  // namespace stones::detail

#else

namespace stones::detail {

std::unique_ptr<Engine> make_integer_program(Workshop& /*shop*/) { return nullptr; }

}  // namespace stones::detail

#endif
