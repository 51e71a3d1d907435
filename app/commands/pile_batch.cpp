#include "commands/pile_batch.hpp"

#include "on_exit.hpp"

namespace stones::app {

void PileBatch::answer_all(const std::function<bool(std::vector<Pile>&, std::size_t)>& read) {
  context_.keep_output_if_interrupted();
  try {
    while (read(piles_, batch_size)) {
      if (piles_.size() == batch_size) answer_waiting();
    }
  } catch (...) {
    answer_waiting();
    throw;
  }
  answer_waiting();
  writer_.write_header();
}

void PileBatch::answer_waiting() {
  const Count answered = writer_.written();
  const auto share = [&](Count piles) {
    return static_cast<double>(piles) / static_cast<double>(expected_);
  };
  const bool sized = expected_ > 0;
  context_.console.begin_part(sized ? share(answered) : 0,
                              sized ? share(answered + piles_.size()) : 1);
  const detail::OnExit forget([&] { piles_.clear(); });
  try {
    if (!piles_.empty()) writer_.write_piles(piles_);
  } catch (const LimitError& error) {
    if (error.reach()) throw;
    const Pile pile = piles_[writer_.written() - answered];
    LimitError::Message message = error.message();
    message.pattern.insert(0, "pile {}: ");
    message.piles.insert(message.piles.begin(), pile);
    throw LimitError(error.cause(), message);
  }
  context_.output.flush();
}

}  // namespace stones::app
