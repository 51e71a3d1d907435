#pragma once

#include <functional>
#include <optional>
#include <span>
#include <variant>

#include "engines/common/engine.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// The answers that a hunt looks for.
struct Wanted {
  Count least = 0;
  Count most = max_u64;
  bool impossible = false;

  [[nodiscard]] bool holds(Answer moves) const {
    return moves ? *moves >= least && *moves <= most : impossible;
  }
  [[nodiscard]] bool is_only_impossible() const { return least > most; }
};

/// Consecutive piles, and what the asker needs to know of them.
struct Stretch {
  enum class Need {
    answers,  ///< Each pile's answer.
    census,   ///< Only how many piles have each answer, and the first that does.
    matches,  ///< Only the piles whose answers are `wanted`.
  };

  Pile first;
  Pile last;
  Need need = Need::answers;
  Wanted wanted{};
  std::size_t mover = 0;
  Pile horizon = last;      ///< Later stretches may go on as far as this.
  double share_wanted = 0;  ///< Of the piles just before it, in a hunt.
  double rate_to_beat = 0;  ///< The steps that the best other engine should take for a pile.
  double spent = 0;         ///< The steps that the range has taken so far.

  [[nodiscard]] double size() const { return static_cast<double>(last - first) + 1; }
};

/// What an engine has found out about the piles after its previous report, up to `last`. A Block
/// serves any need. For a hunt, a report may hold more than the matches, and a Block may hold 0 for
/// a pile that needs fewer moves than are wanted.
struct Report {
  Pile last;
  std::variant<Block, std::span<const CensusRow>, std::span<const Match>> contents;
};

/// Returns whether to go on.
using Deliver = std::function<bool(const Report&)>;

/// How an engine for ranges hands a part of its work back to whoever chooses among the engines.
class Delegate {
 public:
  /// Searches one pile whose answer is known to be at least `min_moves`. Each worker of a pipeline
  /// may call it with its own number.
  virtual Outcome search(Position position, Count min_moves, unsigned worker, Meter& meter) = 0;

  /// Visits the answers of piles in order, on all threads, while `visit` returns true.
  virtual void answer_each(std::span<const Pile> piles, std::size_t mover, Meter& meter,
                           const std::function<bool(Pile, Answer)>& visit) = 0;

  /// Reports on a whole other range.
  virtual void answer_range(const Stretch& range, Meter& meter, const Deliver& deliver) = 0;

  /// Says that so many of the turn's steps built something lasting, and are no part of its rate.
  virtual void note_lasting_work(Steps steps) = 0;

 protected:
  ~Delegate() = default;
};

class RangeEngine : public virtual Engine {
 public:
  /// A guess at a stretch's cost, in steps. It should err on the low side: what the
  /// engine then takes is measured, while one that asks too much is never tried.
  struct RangePrice {
    enum class Kind {
      guess,
      best_case,  ///< It soon finds out if it does not suit, so it asks the least it could take.
      firm,  ///< It follows from the rules. After a turn in vain, the next allows for the cause.
    };

    double set_up;
    double per_pile;
    double lasting_work =
        0;  ///< The most that it may first spend on something for later stretches.
    Kind kind = Kind::guess;
  };

  /// Nothing if it does not serve the first piles of the stretch.
  [[nodiscard]] virtual std::optional<RangePrice> range_price(const Stretch& stretch) = 0;

  /// Reports from the first pile on, until `deliver` returns false. It may stop sooner, or at once.
  virtual void run(const Stretch& stretch, Delegate& delegate, Meter& meter,
                   const Deliver& deliver) = 0;
};

}  // namespace stones::detail
