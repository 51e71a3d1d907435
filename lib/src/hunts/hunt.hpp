#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "hunts/threshold_sieve.hpp"
#include "solver/chooser.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// Goes up a range in search of the piles with certain answers. For each stretch it lists the
/// totals of short plays if those are few, or sieves if it wants long ones, or else scans.
class Hunt {
 public:
  struct Wanted {
    Count least = 0;
    Count most = max_u64;
    bool impossible = false;

    [[nodiscard]] bool holds(Answer moves) const {
      return moves ? *moves >= least && *moves <= most : impossible;
    }
  };

  /// Gets the finds in order, and returns whether to go on. It may raise `wanted.least`, but
  /// must then expect some finds that were made before.
  using Visit = std::function<bool(std::span<const Match>)>;

  /// `wanted` must outlive it.
  Hunt(Chooser& chooser, Meter& meter, const Wanted& wanted, Visit visit)
      : chooser_(chooser),
        shop_(chooser.shop()),
        meter_(meter),
        wanted_(wanted),
        visit_(std::move(visit)) {}

  void run(Pile first, Pile last);

 private:
  using Clock = std::chrono::steady_clock;
  struct Stopped {};

  // Each deals with a stretch from `first`, and returns its last pile; nothing if it cannot.
  std::optional<Pile> list_short_plays(Pile first, Pile last);
  std::optional<Pile> sieve(Pile first, Pile last);
  Pile scan_a_stretch(Pile first, Pile last);

  void scan(Pile first, Pile last);
  void upgrade_sieve(Pile first, Pile last);
  void keep(Pile pile, Answer moves);
  void hand_over(Pile looked_up_to);

  Chooser& chooser_;
  Workshop& shop_;
  Meter& meter_;
  const Wanted& wanted_;
  Visit visit_;
  std::vector<Match> found_;
  Clock::time_point start_ = Clock::now();

  Pile scan_length_ = 64;
  double scan_steps_per_pile_ = 0;
  Pile listing_length_ = tuning::shortest_listing;
  std::optional<ThresholdSieve> sieve_;
  std::optional<Chooser> verifier_;  // The sieve's threads search while a scan's may do so too.
  Pile largest_sieve_ = max_u64;
  bool sieve_failed_ = false;  // Then the next stretch is scanned.
  Pile last_seen_impossible_ = 0;
};

}  // namespace stones::detail
