#pragma once

#include "choice/chooser.hpp"
#include "counts/counter.hpp"
#include "hunts/landmarks.hpp"
#include "theorems/theorems.hpp"

namespace stones::detail {

std::span<const CountMethod* const> all_count_methods();

/// Answers by the engines, whose sets stay symbolic. It sees only the takes above 0, and no costs.
class GameAnswerer final : public CountingAnswerer {
 public:
  /// All but the question must outlive it.
  GameAnswerer(const Game& game, const Question& asked, const Limits& chosen, MemoryBudget& memory)
      : CountingAnswerer(asked, chosen, memory), chooser(game, asked, chosen, memory) {}

  std::optional<Reached> reach(Signed pile, Side side, Meter& meter) override;
  void answer_each(std::span<const Pile> piles, bool share_the_clock, Meter& meter,
                   const VisitAnswer& visit) override;
  RangeTurn start_range() override;
  void for_each_play(Reached reached, bool all, Meter& meter,
                     const std::function<void(Play)>& visit) override;
  std::optional<Pile> nearest_possible(Pile first, Pile last, bool from_last,
                                       Meter& meter) override;

  [[nodiscard]] Count largest_answer() const override { return most_moves_needed(context_); }
  LastPile last_possible(Count moves, Meter& meter) override {
    return largest_total(context_, moves, meter);
  }
  std::optional<LastPile> last_impossible(Steps allowance, Meter& meter) override {
    return frobenius_number(context_, allowance, meter);
  }
  std::optional<LastPile> last_before_a_gap(Pile enough, Meter& meter) override {
    return detail::last_before_a_gap(context_, enough, meter);
  }
  [[nodiscard]] std::pair<Wide, Wide> closing_run() const override {
    return detail::closing_run(context_);
  }
  [[nodiscard]] Round largest_round() const override {
    return {detail::largest_round(context_.game), context_.game.players()};
  }
  bool list_records(Pile first, Pile last, Meter& meter, const VisitRecords& visit) override;

  /// For a question about the shortest plays: the first possible pile where greedy is not best.
  Sighting find_greedy_failure(Scope scope, Meter& meter);

  std::vector<CountOffer> count_offers(CountedPiles piles, const Arithmetic& arithmetic) override;
  CountCells count_by(std::string_view method, CountedPiles piles,
                      const Arithmetic& arithmetic) override;
  CountCells count_by_listing(CountedPiles pile, const Arithmetic& arithmetic) override;
  [[nodiscard]] double bits_of_count(const Match& pile) const override;
  [[nodiscard]] double bits_to_list(const Match& pile) const override;
  [[nodiscard]] bool has_small_answers() const override { return true; }

  Chooser chooser;

 private:
  GameContext& context_ = chooser.context();
};

/// Throws InputError, which names `what`, if the answerer is of another kind.
GameAnswerer& as_game(Answerer& answerer, const std::string& what);

}  // namespace stones::detail
