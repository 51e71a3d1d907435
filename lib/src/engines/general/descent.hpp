#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "engines/common/state_cache.hpp"
#include "engines/general/filters.hpp"
#include "engines/general/indexed_parts.hpp"

namespace stones::detail {

/// So many factorisations take about a second. A wider interval is soon hit without them.
inline constexpr Pile most_totals_spelled_out = 1 << 13;

/// Looks for one play with given quotas, by deciding how often each part is used, from the largest
/// down. listed_descent.cpp goes through the listed parts, and dense_descent.cpp through the dense
/// ones. A play may have millions of distinct takes, so the open choices have a stack of their own.
///
/// Where moves may be left out, it can also prove that no number of moves will do. That rests on
/// one invariant: every cut that more moves could have avoided calls note_cut_for_want_of_moves().
/// If a descent fails with no such call, it would have gone the same way with any quota.
class Descent {
 public:
  explicit Descent(GameContext& context)
      : context_(context),
        filters_(context.game, {&context.budget, context.caches().bytes / 2}),
        refuted_({&context.budget, context.caches().bytes / 2}),
        choices_(&context.budget) {}

  /// Makes the parts ready for the request, or keeps those that it has. It comes first.
  const IndexedParts& prepare(const Request& request, Meter& meter);

  /// Whether a play has exactly `moves` moves; or, if moves may be left out, at most so many.
  bool finds(const Request& request, Count moves, Meter& meter);

  /// After a success, how many moves were left out.
  [[nodiscard]] Count spare_moves() const { return spare_moves_; }

  /// After a failure where moves may be left out, whether more of them might help.
  [[nodiscard]] bool lacked_moves() const { return cuts_for_want_of_moves_ > 0; }

 private:
  /// The moves left must take `rest`, or less by a multiple of `step` up to `width`. The width
  /// comes from the request's slack and from the ranges used so far, whose takes can still rise.
  struct Node {
    Pile rest;
    Pile width;
    Pile step;
    Count moves;

    [[nodiscard]] bool is_done() const { return rest <= width && rest % step == 0; }
  };

  /// Which listed part from `place` on is the next to be used, and how many times.
  struct ListedChoice {
    std::size_t place;
    Node node;
    std::optional<StateCache::Key> key{};  ///< Where to remember that all have failed.
    std::uint64_t cuts_before = 0;
    Count left = 0;   ///< The turns of the part's team.
    Count times = 0;  ///< What is being tried, or 0 if the part has yet to be looked at.
    Pile room = 0;    ///< The most that the other teams leave to that one.
  };

  /// Which of `count` totals, each `step` below the one before, the moves take.
  struct TotalChoice {
    std::size_t place;
    Node node;
    Pile step;
    Wide count;
  };

  /// Whether a dense part is used; if so, which take is its largest, and how many times it is made.
  struct DenseChoice {
    std::size_t place;
    Node node;
    Pile take;  ///< What is being tried. Until then, no larger take is allowed.
    Count left;
    bool may_go_unused;
    Count copies = 0;
    Pile next = 0;    ///< No smaller take is above this.
    Pile room = 0;    ///< What is left if each move makes its team's smallest take.
    Wide others = 0;  ///< The most that the other teams and the width can add.
  };

  enum class Outlook { hopeful, too_little, wrong };

  /// What came of a choice's next alternative. One that is `open` may have stacked more choices.
  enum class Step { finds_play, open, exhausted };

  static Step step_of(bool finds_play) { return finds_play ? Step::finds_play : Step::open; }
  void note_cut_for_want_of_moves() { ++cuts_for_want_of_moves_; }
  Outlook outlook(std::size_t place, const Node& node);
  bool search(const Node& root);

  // Each of these returns whether the node is a whole play. If not, it may stack a choice.
  bool enter(std::size_t place, const Node& node);
  bool enter_widened(std::size_t place, Node node, Wide spread, Pile step);
  bool enter_dense(std::size_t place, const Node& node, Pile limit);

  Step advance(ListedChoice& choice);
  Step advance(TotalChoice& choice);
  Step advance(DenseChoice& choice);

  std::optional<Step> use_part(ListedChoice& choice);
  Count most_times(ListedChoice& choice);
  [[nodiscard]] bool fits(const ListedChoice& choice, Count times) const;
  void remember_failure(const ListedChoice& choice);

  bool leave_listed(std::size_t place, const Node& node);
  bool pick_take(DenseChoice& choice, Pile limit);
  [[nodiscard]] bool is_enough(const DenseChoice& choice, Count copies, Pile next) const;
  [[nodiscard]] bool is_better_spelled_out(std::size_t place, const Node& node) const;
  static Pile largest_needed(const SearchPart& part, const Node& node);
  Pile next_take(const SearchPart& part, Pile limit, Pile total, Count turns);
  [[nodiscard]] Count copies_in_stock(const SearchPart& part, Pile take) const;

  const GameContext& context_;
  Meter* meter_ = nullptr;

  std::optional<IndexedParts> list_;
  Request listed_for_{0};  // Its pile is the limit of the parts.
  bool is_reusable_ = false;

  Filters filters_;
  StateCache refuted_;
  std::uint64_t run_ = 0;  // Tells what is remembered now from what is stale.
  TurnsCode code_;

  PerTeam<Count> left_{};
  std::pmr::vector<std::variant<ListedChoice, TotalChoice, DenseChoice>> choices_;
  Count spare_moves_ = 0;
  std::uint64_t cuts_for_want_of_moves_ = 0;
};

}  // namespace stones::detail
