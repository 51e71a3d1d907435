#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "engines/common/game_context.hpp"

namespace stones::detail {

using VisitAnswer = std::function<void(Pile, Answer)>;

/// One exact method. It takes its memory from the context's budget, and ticks the meter as it
/// works; the meter may end the work at any tick. It is a PileEngine, a RangeEngine, or both.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;
};

class PileEngine : public virtual Engine {
 public:
  /// The steps that it expects to spend before it can answer, if it serves the request.
  [[nodiscard]] virtual std::optional<Steps> price(const Request& request) = 0;

  /// A search stops, undecided, once it has taken `allowance` steps. To be undecided sooner is to
  /// give up, and an engine that builds a table then withdraws its price.
  virtual Outcome answer(const Request& request, Steps allowance, Meter& meter) = 0;
};

/// An engine that builds something once, and then answers many piles cheaply.
class TableEngine : public PileEngine {
 public:
  /// Visits the leading piles whose answers it has at hand; returns how many those are.
  virtual std::size_t recall(std::span<const Pile> /*piles*/, const VisitAnswer& /*visit*/) {
    return 0;
  }

  /// The largest pile that it expects to answer within the limits, for messages; 0 if unknown.
  [[nodiscard]] virtual Pile reach() const { return 0; }
};

struct EngineEntry {
  enum class Lifetime {
    shared,      ///< A TableEngine. A solver has one, and uses it on the calling thread.
    per_thread,  ///< A search. Each thread has its own, and its price only puts off its first turn.
    per_range,   ///< A RangeEngine that is made anew for each question about a range.
  };

  /// An engine is asked only about the aims that it names.
  class Aims {
   public:
    constexpr Aims(std::initializer_list<Aim> aims) {
      for (const Aim aim : aims) bits_ |= 1U << static_cast<unsigned>(aim);
    }
    [[nodiscard]] bool has(Aim aim) const { return (bits_ >> static_cast<unsigned>(aim) & 1) != 0; }

   private:
    unsigned bits_ = 0;
  };

  std::string_view name;
  Lifetime lifetime;
  Aims aims;
  std::unique_ptr<Engine> (*make)(GameContext&);  ///< Gives null if the game does not suit it.

  /// Whether this search is so much the better, where it serves, that those after it in the list
  /// are asked only until they have cost its price, or once it has given up.
  bool goes_alone = false;
};

/// Every engine. Of two searches that serve a request, the lower price has the first turn.
std::span<const EngineEntry> all_engines();

}  // namespace stones::detail
