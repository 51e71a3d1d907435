#include "contest/slips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "arithmetic.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::max_u64;
using Plays = Question::Plays;
using Stock = std::vector<Part>;

constexpr Count two_to_31 = Count{1} << 31;
constexpr Count two_to_63 = Count{1} << 63;

/// A player's takes up to `limit`, falling, if they are few enough.
std::optional<Stock> stock_of(const MoveSet& set, Pile limit) {
  constexpr std::size_t most_stocked = 2000;
  Stock stock;
  for (auto take = set.largest_up_to(limit); take; take = set.largest_up_to(*take - 1)) {
    if (stock.size() == most_stocked) return std::nullopt;
    stock.push_back({*take, set.supply(*take).value_or(max_u64)});
  }
  return stock;
}

/// The value modulo 2^64 of an integer of any size and sign.
std::optional<Count> wrapped_value(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  if (text.empty() || !std::all_of(text.begin(), text.end(), detail::is_digit)) return std::nullopt;
  Count value = 0;
  for (const char digit : text) value = 10 * value + static_cast<Count>(digit - '0');
  return is_negative ? 0 - value : value;
}

/// Whether a signed or an unsigned integer of so many bits holds it.
bool fits_bits(std::string_view text, int bits) {
  const bool is_negative = text.starts_with('-');
  const std::optional<Count> size = detail::plain_value(text.substr(is_negative ? 1 : 0));
  return size && *size <= (is_negative ? Count{1} << (bits - 1) : max_u64 >> (64 - bits));
}

/// What a program prints that counts in so many bits, and at the end takes C's remainder. It knows
/// the count modulo 2^63 at most, and so allows either top bit.
bool is_late_remainder(Count count, int bits, Count modulus, std::string_view printed) {
  for (const Count low : {count, bits == 64 ? count + two_to_63 : count}) {
    const Amount as_signed = low >> (bits - 1) == 0 ? low : low - (Amount{1} << bits);
    if (printed == to_string(low % modulus) || printed == to_string(as_signed % modulus)) {
      return true;
    }
  }
  return false;
}

/// The ordered ways from a table of 32-bit sums, each reduced only once it is complete.
std::optional<std::string> ways_in_32_bits(const Stock& stock, Pile pile, Count modulus) {
  constexpr Pile most_sums = 3'000'000;
  if (pile > most_sums / (stock.size() + 1)) return std::nullopt;
  std::vector<std::int64_t> ways{1};
  while (ways.size() <= pile) {
    std::int64_t sum = 0;
    for (const Part& part : stock) {
      const auto take = static_cast<Pile>(part.take);
      if (take > 0 && take <= ways.size()) {
        sum += ways[ways.size() - static_cast<std::size_t>(take)];
      }
    }
    ways.push_back(static_cast<std::int32_t>(sum) % static_cast<std::int64_t>(modulus));
  }
  return std::to_string(ways.back());
}

/// Fills a knapsack by falling merit, with all that still fits. A tie leaves the order open.
std::optional<std::string> pack_greedily(Stock stock, Pile room, bool is_by_rate) {
  const auto is_better = [&](const Part& a, const Part& b) {
    return detail::Wide{a.cost.value_or(0)} * (is_by_rate ? static_cast<Pile>(b.take) : 1) >
           detail::Wide{b.cost.value_or(0)} * (is_by_rate ? static_cast<Pile>(a.take) : 1);
  };
  if (std::any_of(stock.begin(), stock.end(), [](auto& part) { return part.take == 0; })) return {};
  std::erase_if(stock, [&](const Part& part) { return part.take > room; });
  std::sort(stock.begin(), stock.end(), is_better);
  Amount value = 0;
  for (std::size_t at = 0; at < stock.size(); ++at) {
    const Part& part = stock[at];
    if (at + 1 < stock.size() && !is_better(part, stock[at + 1]) &&
        part.take != stock[at + 1].take) {
      return std::nullopt;
    }
    const Count copies = std::min(part.supply, room / static_cast<Pile>(part.take));
    room -= copies * static_cast<Pile>(part.take);
    value += Amount{copies} * part.cost.value_or(0);
  }
  return to_string(value);
}

class SlipList {
 public:
  SlipList(const Jury& jury, const Game& game, const Stock& parts, Pile max_pile)
      : jury_(jury),
        question_(jury.question),
        game_(game),
        max_pile_(max_pile),
        stocked_up_to_(max_pile) {
    if (jury.layout.carries_takes()) stocks_ = {parts};
    // A set tells its takes and their supplies, but no signs or costs.
    if (has_costs() || game.moves(0).has_negatives() || game.moves(0).has_zero()) return;
    while (stocks_.size() < game.players()) {
      if (std::optional<Stock> stock = stock_of(game.moves(stocks_.size()), stocked_up_to_)) {
        stocks_.push_back(std::move(*stock));
      } else {
        stocked_up_to_ /= 2;
      }
    }
  }

  void add_greedy() {
    if (counts(question_) || question_.plays != Plays::shortest) return;
    if (!has_costs()) {
      add_question("it is greedy, and always takes the most that it can", [](Question& wrong) {
        wrong.plays = Plays::greedy;
      }).is_trap = true;
    } else if (!stocks_.empty() && question_.side == Side::at_most) {
      for (const bool is_by_rate : {true, false}) {
        Slip& slip = add(is_by_rate ? "it is greedy, and takes the items by value for weight"
                                    : "it is greedy, and takes the most valuable items first");
        slip.is_trap = true;
        slip.simulate = [=, stock = stocks_[0]](Pile pile) {
          return pack_greedily(stock, pile, is_by_rate);
        };
      }
    }
  }

  void add_other_starters() {
    for (std::size_t player = 1; player < game_.players(); ++player) {
      add_game("it lets the wrong player move first", game_.starting_with(player), 1, max_pile_);
    }
  }

  void add_neighbouring_questions() {
    if (counts(question_)) {
      add_question(question_.ordered ? "it counts all orders of the same takes as one way"
                                     : "it counts each order of the same takes as another way",
                   [](Question& wrong) { wrong.ordered = !wrong.ordered; });
      add_question("it counts the plays of every length", [](Question& wrong) {
        wrong.plays = Plays::of_lengths;
        wrong.lengths = {{0, max_u64}};
      });
    }
    if (question_.plays != Plays::shortest) {
      add_question("it goes by the plays with the fewest moves", [](Question& wrong) {
        wrong.plays = Plays::shortest;
        wrong.lengths.clear();
      });
    }
    if (!question_.lengths.empty()) {
      add_question("it allows plays that are too short",
                   [](Question& wrong) { wrong.lengths[0].least = 0; });
    }
    if (!jury_.wording.winners.empty()) {
      const bool last_wins = question_.duel == Question::Duel::last_wins;
      add_question(last_wins ? "it lets the last move lose" : "it lets the last move win",
                   [&](Question& wrong) {
                     wrong.duel =
                         last_wins ? Question::Duel::last_loses : Question::Duel::last_wins;
                   });
      add("it names the loser").garbles_to =
          [names = jury_.wording.winners](std::string_view answer, std::string_view printed) {
            return printed == names[answer == names[0] ? 1 : 0];
          };
    }
    if (question_.side != Side::exactly) {
      add_question("it allows only plays that make the pile exactly",
                   [](Question& wrong) { wrong.side = Side::exactly; })
          .garbles_to = [word = jury_.wording.impossible](std::string_view answer,
                                                          std::string_view printed) {
        // Where no play does, it prints whatever its table starts with.
        return answer == printed ||
               (answer == word && (printed == "0" || printed.starts_with('-')));
      };
    }
  }

  void add_wrong_supplies() {
    constexpr std::size_t most_at_each_end = 64;
    for (const Count supply : {max_u64, Count{1}}) {
      Game wrong = game_;
      bool differs = false;
      for (std::size_t player = 0; player < stocks_.size(); ++player) {
        Stock stock = stocks_[player];
        for (Part& part : stock) differs |= std::exchange(part.supply, supply) != supply;
        if (!stock.empty()) wrong = with_set(wrong, player, set_of(stock));
      }
      if (!differs && !jury_.layout.carries_takes()) continue;
      add_game(supply == 1 ? "it uses each take only once"
                           : "it uses a take again when its supply is gone",
               wrong, 1, supply == 1 ? std::min(stocked_up_to_, nearby) : stocked_up_to_);
    }
    for (std::size_t player = 0; player < stocks_.size() && !jury_.layout.carries_takes();
         ++player) {
      for (std::size_t at = 0; at < stocks_[player].size(); ++at) {
        if (std::min(at, stocks_[player].size() - 1 - at) < most_at_each_end) {
          add_off_by_one(player, at);
        }
      }
    }
  }

  /// With the supplies in the input, they are all wrong in the same way.
  void add_all_off_by_one() {
    for (const bool is_more : {true, false}) {
      Stock stock = stocks_[0];
      for (Part& part : stock) {
        part.supply = is_more ? detail::clamp_to_u64(detail::Wide{part.supply} + 1)
                              : detail::subtract_to_zero(part.supply, 1);
      }
      add_game(
          is_more ? "it uses each take once too often" : "it uses each take once too few times",
          jury_.layout.game_of({0, stock}), 1, max_pile_);
    }
  }

  void add_missing_takes() {
    for (std::size_t player = 0; player < game_.players() && !jury_.layout.carries_takes();
         ++player) {
      const Pile largest = game_.moves(player).largest_up_to(max_pile_).value_or(0);
      if (largest < 2) continue;
      add_game(fmt::format("it never takes {}", largest),
               with_set(game_, player, game_.with_max_take(largest - 1).moves(player)), largest,
               max_pile_);
    }
  }

  /// A count that has wrapped round is still right modulo a power of two.
  void add_overflowed_counts() {
    const std::optional<Count> modulus = question_.modulus;
    for (const int bits : {64, 32}) {
      const Count known = bits == 64 ? two_to_63 : 2 * two_to_31;
      const auto add_wrapped = [&](const std::string& cause, const auto& garbles_to) {
        Slip& slip = add_question(cause, [&](Question& wrong) { wrong.modulus = known; });
        slip.last = max_pile_;
        slip.is_trap = bits == 32;
        slip.garbles_to = [=](std::string_view answer, std::string_view printed) {
          return garbles_to(detail::plain_value(answer).value_or(0), printed);
        };
      };
      add_wrapped(modulus ? "it leaves out the modulus" : overflow(bits),
                  [=](Count count, std::string_view printed) {
                    const std::optional<Count> value = wrapped_value(printed);
                    return value && *value % known == count &&
                           (modulus || fits_bits(printed, bits));
                  });
      if (!modulus) continue;
      add_wrapped(overflow(bits) + ", since it takes the modulus only at the end",
                  [=](Count count, std::string_view printed) {
                    return is_late_remainder(count, bits, *modulus, printed);
                  });
    }
    if (modulus && *modulus < two_to_31 && question_.ordered && stocks_.size() == 1) {
      add(overflow(32) + ", since it takes the modulus only after several additions").simulate =
          [=, stock = stocks_[0]](Pile pile) { return ways_in_32_bits(stock, pile, *modulus); };
    }
  }

  void add_overflowed_answers() {
    // A table that compares sums which have wrapped round may end up with any number.
    Slip& large = add(overflow(32));
    large.is_trap = has_costs();
    large.garbles_to = [](std::string_view answer, std::string_view printed) {
      return answer == printed ? fits_bits(answer, 32) || !wrapped_value(answer)
                               : fits_bits(printed, 32) && detail::plain_value(answer) >= two_to_31;
    };
    add(overflow(32) + ", since it adds to the largest int, which stands for no play").garbles_to =
        [](std::string_view answer, std::string_view printed) {
          const Count above_least = wrapped_value(printed).value_or(0) + two_to_31;
          return answer == printed || above_least < two_to_31 / 2;
        };
  }

  void add_wrong_word() {
    const std::string word = counts(question_) ? "0" : jury_.wording.impossible;
    Slip& slip =
        add(fmt::format("it prints something other than {} where there is no play{}", word,
                        counts(question_) ? "" : "; if your problem does too, give --impossible"));
    slip.has_one_wrong_answer = true;
    slip.garbles_to = [=](std::string_view answer, std::string_view printed) {
      return (answer == printed) != (answer == word);
    };
  }

  void add_other_moduli() {
    for (const Count modulus : {Count{1'000'000'007}, Count{1'000'000'009}, Count{998'244'353}}) {
      if (question_.modulus == modulus) continue;
      add(fmt::format("it counts modulo {0}; if your problem does too, give --mod {0}", modulus))
          .question.modulus = modulus;
    }
  }

  std::vector<Slip> slips;

 private:
  /// Most slips show within so many piles of the first, if at all.
  static constexpr Pile nearby = 1000;

  static std::string overflow(int bits) {
    return fmt::format("its numbers overflow at {} bits", bits);
  }

  static Game with_set(const Game& game, std::size_t player, const MoveSet& set) {
    std::vector<MoveSet> sets;
    for (std::size_t other = 0; other < game.players(); ++other) {
      sets.push_back(other == player ? set : game.moves(other));
    }
    return Game(sets);
  }

  [[nodiscard]] bool has_costs() const { return game_.moves(0).has_costs(); }

  [[nodiscard]] MoveSet set_of(const Stock& stock) const {
    if (jury_.layout.carries_takes()) return MoveSet::of_parts(stock);
    std::vector<TakeRun> runs;
    for (const Part& part : stock) runs.push_back({static_cast<Pile>(part.take), part.supply});
    return MoveSet::with_supplies(runs);
  }

  Slip& add(std::string cause) {
    return slips.emplace_back(Slip{std::move(cause), game_, question_});
  }

  Slip& add_question(std::string cause, const std::function<void(Question&)>& change) {
    Slip& slip = add(std::move(cause));
    change(slip.question);
    slip.last = std::min(
        max_pile_, detail::clamp_to_u64(
                       detail::Wide{jury_.layout.given(TestLayout::Word::pile).least} + nearby));
    return slip;
  }

  void add_game(std::string cause, const Game& wrong, Pile first, Pile last) {
    slips.push_back({std::move(cause), wrong, question_, first, last});
  }

  /// The slip shows only in a play that makes the take as often as the larger supply allows.
  void add_off_by_one(std::size_t player, std::size_t at) {
    Stock stock = stocks_[player];
    const auto take = static_cast<Pile>(stock[at].take);
    const Count supply = stock[at].supply;
    if (supply == max_u64) return;
    for (const Count wrong : {supply + 1, supply - 1}) {
      if (std::max(wrong, supply) > stocked_up_to_ / take) continue;
      stock[at].supply = wrong;
      add_game(fmt::format("it has a supply of {} for the take {}", wrong, take),
               with_set(game_, player, set_of(stock)), std::max(wrong, supply) * take,
               stocked_up_to_);
    }
  }

  const Jury& jury_;
  const Question& question_;
  const Game& game_;
  Pile max_pile_;
  Pile stocked_up_to_;  // A game that is spelled out take by take is right only so far.
  std::vector<Stock> stocks_;
};

}  // namespace

std::vector<Slip> usual_slips(const Jury& jury, const Game& game, const std::vector<Part>& parts,
                              Pile max_pile) {
  SlipList list(jury, game, parts, max_pile);
  list.add_greedy();
  list.add_other_starters();
  list.add_neighbouring_questions();
  list.add_wrong_supplies();
  if (jury.layout.has(TestLayout::Word::supply)) list.add_all_off_by_one();
  list.add_missing_takes();
  list.add_wrong_word();
  counts(jury.question) ? list.add_overflowed_counts() : list.add_overflowed_answers();
  if (counts(jury.question)) list.add_other_moduli();
  return std::move(list.slips);
}

std::vector<std::optional<std::string>> SlipAnswers::of(std::span<const Pile> piles) {
  std::vector<std::optional<std::string>> answers;
  try {
    if (slip_.simulate) {
      for (const Pile pile : piles) answers.push_back(slip_.simulate(pile));
    } else if (!has_given_up_) {
      if (!solver_) solver_.emplace(slip_.game, limits_, slip_.question);
      Jury{*solver_, slip_.question, wording_}.rule_on(
          piles, [&](const Row&, std::string_view text) { answers.emplace_back(text); });
    }
  } catch (const LimitError& error) {
    if (error.cause() == LimitError::Cause::cancelled) throw;
    has_given_up_ = true;
  } catch (const InputError&) {
    has_given_up_ = true;
  }
  answers.resize(piles.size());
  return answers;
}

}  // namespace stones::app
