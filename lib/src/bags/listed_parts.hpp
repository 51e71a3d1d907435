#pragma once

#include <map>
#include <tuple>

#include "bags/lightest.hpp"
#include "rules/part_terms.hpp"
#include "stones/question.hpp"

namespace stones::detail {

/// A set's parts, as far as they have been needed, and what has been built to weigh them.
/// Ranges and families are listed only up to a take that grows with the piles.
class ListedParts {
 public:
  /// A part weighs its cost times `per_cost`, plus `per_move`.
  struct Weights {
    Signed per_cost;
    Signed per_move;
  };

  /// Of equal takes, those with the better cost come first. The terms must outlive it.
  ListedParts(const PartTerms& terms, Question::Cost better, const BagTools& tools);

  /// Lists every take up to `limit`, and `beyond` more of each group. That ends the life of all
  /// that parts() and lightest() have given, unless they were listed already.
  void list_up_to(Signed limit, Count beyond, Meter& meter);

  /// No take up to this is missing; boundless if none is.
  [[nodiscard]] Signed listed_up_to() const { return limit_; }

  /// Whether the takes that are missing can make no total that the others cannot.
  [[nodiscard]] bool makes_every_total() const;

  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] std::vector<Item> items(Weights weights) const;

  /// For goals with so many moves, or with none set.
  Lightest& lightest(Weights weights, std::optional<Count> moves = std::nullopt);

  /// How the takes of one sign can go on for ever: one is unlimited, or a family is endless.
  struct Endless {
    bool at_a_cost = false;
    bool for_free = false;
    bool by_family = false;

    explicit operator bool() const { return at_a_cost || for_free; }
  };
  [[nodiscard]] Endless rises() const { return rises_; }
  [[nodiscard]] Endless falls() const { return falls_; }
  [[nodiscard]] Endless stays() const { return stays_; }  ///< By takes of 0.

  /// The negative parts, each with its cost as its weight. All are always listed.
  [[nodiscard]] const std::vector<Item>& negatives() const { return negatives_; }

  /// The size of the largest listed take.
  [[nodiscard]] Signed largest() const;

  /// Of those above 0; 0 if there is none.
  [[nodiscard]] Pile least_unlimited_take() const { return least_unlimited_; }

 private:
  const PartTerms& terms_;
  Question::Cost better_;
  BagTools tools_;
  std::vector<Part> parts_;
  std::vector<Item> negatives_;
  Signed limit_ = -1;
  Count beyond_ = 0;
  Pile least_unlimited_ = 0;
  Endless rises_;
  Endless falls_;
  Endless stays_;
  std::map<std::tuple<Signed, Signed, bool>, Lightest>
      built_;  // By weights, and whether for moves.
};

}  // namespace stones::detail
