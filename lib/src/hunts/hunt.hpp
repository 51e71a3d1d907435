#pragma once

#include <functional>
#include <span>
#include <vector>

#include "choice/answerer.hpp"

namespace stones::detail {

/// A theorem that would spare a scan may cost about as much as the scan.
inline constexpr Steps theorem_steps_per_pile = 16;

inline constexpr Wanted possible_piles{};
inline constexpr Wanted impossible_piles{1, 0, true};

/// Goes up a range in search of the piles with certain answers, and ends as soon as a theorem says
/// that no later pile can match.
class Hunt {
 public:
  /// Gets the finds in order, which it may change, and returns whether to go on.
  using Visit = std::function<bool(std::span<Match>)>;

  enum class Keeps {
    all,
    records,  ///< Only the piles that need more moves than each find before them.
  };

  Hunt(Answerer& answerer, Meter& meter, Wanted wanted, Keeps keeps = Keeps::all)
      : answerer_(answerer), meter_(meter), wanted_(wanted), keeps_(keeps) {}

  /// Returns whether it had to look at every pile, with nothing to say that none beyond can match.
  bool run(Pile first, Pile last, const Visit& visit);

 private:
  void ask_for_last_impossible(Pile piles_left);

  /// No pile above this can match, for all that is known when `next` is the next to look at.
  [[nodiscard]] Wide last_hope(Wide next) const;

  bool hand_over(const Report& report, const Visit& visit);
  bool hand_over_found(Pile looked_up_to, const Visit& visit);

  /// Takes in the wanted piles that have been written to found_, after those that it had.
  void keep_up_to(const Match* end);

  Answerer& answerer_;
  Meter& meter_;
  Wanted wanted_;
  Keeps keeps_;
  std::vector<Match> found_;  // Only the first found_size_ count.
  std::size_t found_size_ = 0;
  double finds_ = 0;
  Steps spent_ = 0;  // On piles.
  Steps next_ask_ = max_u64;

  Count most_needed_ = max_u64;
  Wide last_possible_ = 0;
  Wide last_impossible_ = 0;
  Wide closing_run_ = 0;
  Wide closing_from_ = 0;
  Pile last_seen_impossible_ = 0;
};

}  // namespace stones::detail
