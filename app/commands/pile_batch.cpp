#include "commands/pile_batch.hpp"

#include "on_exit.hpp"
#include "stones/greedy.hpp"

namespace stones::app {

void PileBatch::answer_all(const std::function<bool(std::vector<Pile>&, std::size_t)>& read) {
  try {
    while (read(piles_, batch_size)) {
      if (piles_.size() == batch_size) answer_waiting();
    }
  } catch (...) {
    answer_waiting();
    throw;
  }
  answer_waiting();
  if (answered_ == 0) context_.output.write(rows_.header());
}

void PileBatch::answer_waiting() {
  // A search this large costs more than a write, and the next one may be long.
  constexpr Pile flush_from = Pile{1} << 40;

  Output& output = context_.output;
  const auto share = [&](Count piles) {
    return static_cast<double>(piles) / static_cast<double>(expected_);
  };
  const bool sized = expected_ > 0;
  context_.console.begin_part(sized ? share(answered_) : 0,
                              sized ? share(answered_ + piles_.size()) : 1);
  const Count answered_before = answered_;
  const detail::OnExit forget([&] { piles_.clear(); });
  const auto write = [&](Pile pile, const Answer& moves) {
    if (answered_++ == 0) output.write(rows_.header());
    if (moves || impossible_.empty()) {
      rows_.write(output, pile, moves);
    } else {
      output.write(impossible_ + '\n');
    }
    if (pile >= flush_from) output.flush();
  };
  try {
    if (context_.arguments.has("--greedy")) {
      for (const Pile pile : piles_) {
        write(pile, greedy_moves(context_.rules.game, pile, context_.solver_limits));
      }
    } else {
      context_.solver.for_each_answer(piles_, write);
    }
  } catch (const LimitError& error) {
    const Pile pile = piles_[answered_ - answered_before];
    if (error.reach()) throw;
    throw LimitError(error.cause(), fmt::format("pile {}: {}", pile, error.what()));
  }
  output.flush();
}

}  // namespace stones::app
