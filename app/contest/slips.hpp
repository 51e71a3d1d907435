#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "contest/jury.hpp"

// The mistakes that solutions usually make. `pack` aims tests at them, and `test` names them.
namespace stones::app {

/// A solution with a slip answers this game and question in place of the right ones.
struct Slip {
  /// Whether it may print `printed` for a pile with this answer. With no answer, it may.
  [[nodiscard]] bool may_print(const std::optional<std::string>& answer,
                               std::string_view printed) const {
    return !answer || (garbles_to ? garbles_to(*answer, printed) : *answer == printed);
  }

  std::string cause;  ///< A sentence about the solution, such as "it is greedy".
  Game game;
  Question question;
  Pile first = 0;  ///< It first shows from this pile on, and is worth a search up to `last`.
  Pile last = 0;
  bool is_trap = false;  ///< Whether it is greedy or has only 32 bits.

  bool has_one_wrong_answer = false;  ///< Whatever it prints wrongly is always the same.

  /// For one that does not print its answer as it is.
  std::function<bool(std::string_view answer, std::string_view printed)> garbles_to{};

  /// For one that answers no question at all. It gives nothing where it cannot tell.
  std::function<std::optional<std::string>(Pile)> simulate{};
};

/// For piles up to `max_pile`. `parts` are those of the game, if a case has listed them.
std::vector<Slip> usual_slips(const Jury& jury, const Game& game, const std::vector<Part>& parts,
                              Pile max_pile);

/// Answers as a slip does, which must outlive it.
class SlipAnswers {
 public:
  SlipAnswers(const Slip& slip, const Jury& jury, Limits limits)
      : slip_(slip), wording_(jury.wording), limits_(std::move(limits)) {}

  /// A wrong question may have no bound, or be far harder. From then on it has no answers.
  std::vector<std::optional<std::string>> of(std::span<const Pile> piles);
  std::optional<std::string> of(Pile pile) { return of({&pile, 1})[0]; }

  [[nodiscard]] bool has_given_up() const { return has_given_up_; }

 private:
  const Slip& slip_;
  Wording wording_;
  Limits limits_;
  std::optional<Solver> solver_;
  bool has_given_up_ = false;
};

}  // namespace stones::app
