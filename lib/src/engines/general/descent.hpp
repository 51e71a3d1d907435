#pragma once

#include <cstdint>
#include <optional>

#include "engines/common/state_cache.hpp"
#include "engines/general/filters.hpp"
#include "engines/general/indexed_parts.hpp"
#include "runtime/stack_depth.hpp"

namespace stones::detail {

/// Looks for one play with given quotas, by deciding how often each part is used, from the largest
/// down. listed_descent.cpp goes through the listed parts, and dense_descent.cpp through the dense
/// ones. It recurses once for each part or dense take that a play uses.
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
        depth_(context.budget) {}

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
  /// comes from the request's slack and from the ranges used so far, whose takes can still be
  /// raised.
  struct Node {
    Pile rest;
    Pile width;
    Pile step;
    Count moves;

    [[nodiscard]] bool is_done() const { return rest <= width && rest % step == 0; }
  };

  enum class Outlook { hopeful, too_little, wrong };
  enum class Use { finds_play, fails_for_good, may_go_unused };

  void note_cut_for_want_of_moves() { ++cuts_for_want_of_moves_; }
  Outlook outlook(std::size_t place, const Node& node);

  bool descend(std::size_t place, const Node& node);
  bool branch(std::size_t place, const Node& node);
  Use use_part(std::size_t place, const Node& node);
  bool widen(std::size_t place, Node node, Wide spread, Pile step);

  bool enter_dense(std::size_t place, const Node& node);
  bool use_dense(std::size_t place, const Node& node, Pile limit);
  bool use_dense_take(std::size_t place, const Node& node, Pile limit);
  [[nodiscard]] bool is_better_spelled_out(std::size_t place, const Node& node) const;
  static Pile largest_needed(const Part& part, const Node& node);
  Pile next_take(const Part& part, Pile limit, Pile total, Count turns);
  [[nodiscard]] Count copies_in_stock(const Part& part, Pile take) const;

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
  StackDepth depth_;
  Count spare_moves_ = 0;
  std::uint64_t cuts_for_want_of_moves_ = 0;
};

}  // namespace stones::detail
