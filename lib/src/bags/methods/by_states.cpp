// Serves a total that need only stay on one side, where some takes have supplies. It turns the
// items into a 0-1 knapsack for a
// StateList, with each supply split into powers of two.
//
// On the side "at least", every take changes its sign. A take that then makes room at a cost starts
// in the bag, and to leave it out is a piece like any other.
#include <deque>

#include "bags/method.hpp"
#include "bags/methods/state_list.hpp"

namespace stones::detail {
namespace {

/// Whether a / b > c / d, by Euclid's algorithm where the products would overflow.
bool is_greater_ratio(Wide a, Wide b, Wide c, Wide d) {
  Wide left = 0;
  Wide right = 0;
  if (!__builtin_mul_overflow(a, d, &left) && !__builtin_mul_overflow(c, b, &right)) {
    return left > right;
  }
  if (a / b != c / d) return a / b > c / d;
  return a % b != 0 && (c % d == 0 || is_greater_ratio(d, c % d, b, a % b));
}

/// The changes that led to each state, as a tree. Of two equal states, the greater bag wins.
class Changes {
 public:
  using Mark = std::uint32_t;  // 0 is greedy's filling. A change comes after its parent.
  static constexpr bool breaks_ties = true;

  Changes(std::span<const Piece> pieces, const BagProblem& problem)
      : pieces_(pieces), tree_(1, Change{}, &problem.budget), surplus_(problem.items.size()) {}

  Mark changed(Mark state, const Piece& piece, int sign) {
    if (tree_.size() == ~Mark{0}) {
      throw LimitError(LimitError::Cause::memory, "the states are too many");
    }
    tree_.push_back({state, static_cast<std::int32_t>(sign * (&piece - pieces_.data() + 1))});
    return static_cast<Mark>(tree_.size() - 1);
  }

  /// The same later changes leave their order as it is.
  bool wins_tie(Mark one, Mark other) {
    touched_.clear();
    while (one != other) {
      const int sign = one > other ? 1 : -1;
      Mark& later = one > other ? one : other;
      const Change& change = tree_[later];
      surplus_[touched_.emplace_back(piece_of(change).item)] += sign * copies_of(change);
      later = change.parent;
    }
    std::pair<std::size_t, Signed> first{surplus_.size(), 0};
    for (const std::size_t item : touched_) {
      if (const Signed more = std::exchange(surplus_[item], 0); more != 0 && item < first.first) {
        first = {item, more};
      }
    }
    return first.second > 0;
  }

  void apply(Mark state, Uses& uses) const {
    for (; state != 0; state = tree_[state].parent) {
      uses[piece_of(tree_[state]).item] += static_cast<Count>(copies_of(tree_[state]));
    }
  }

 private:
  struct Change {
    Mark parent;
    std::int32_t piece;  // Its place from 1, and negative if it was taken out.
  };

  [[nodiscard]] const Piece& piece_of(Change change) const {
    return pieces_[static_cast<std::size_t>(std::abs(change.piece) - 1)];
  }
  [[nodiscard]] Signed copies_of(Change change) const {
    return change.piece > 0 ? piece_of(change).copies : -piece_of(change).copies;
  }

  std::span<const Piece> pieces_;
  std::pmr::deque<Change> tree_;
  std::vector<Signed> surplus_;  // By item, and 0 between comparisons.
  std::vector<std::size_t> touched_;
};

/// A goal as a knapsack.
struct Packing {
  Packing(std::span<const Item> items, const Goal& goal)
      : sign(goal.prefers_high ? 1 : -1), base(items.size()) {
    const UseBounds bounds(items, goal);
    capacity = sign * goal.preferred();
    for (std::size_t index = 0; index < items.size(); ++index) {
      const auto [take, weight, supply] = items[index];
      const int way = sign * take > 0 ? 1 : -1;
      const Signed uses = bounds.uses(items[index]);
      fits &= uses < unlimited;
      if (way < 0) base[index] = static_cast<Count>(uses);
      capacity = bounded(capacity - bounded_product(sign * take, base[index]));
      base_weight = bounded(base_weight + bounded_product(weight, base[index]));
      for_each_binary_piece(way * weight > 0 ? 0 : static_cast<Count>(uses),
                            [&, item = items[index]](Count copies) {
                              pieces.push_back({bounded_product(size_of(item.take), copies),
                                                bounded_product(size_of(item.weight), copies),
                                                index, way * Signed{copies}});
                            });
    }
    fits &= std::max(size_of(capacity), size_of(base_weight)) < boundless;
    std::erase_if(pieces, [&](const Piece& piece) { return piece.size > capacity; });
  }

  /// The pieces that have a value, in greedy's order, where that is per_value * their own +
  /// per_size * their size - per_move * their moves.
  [[nodiscard]] std::vector<Piece> valued(Signed per_value, Signed per_size,
                                          Signed per_move) const {
    std::vector<Piece> some;
    for (Piece piece : pieces) {
      piece.value = bounded(bounded_product(piece.value, per_value) +
                            bounded_product(piece.size, per_size) - per_move * piece.copies);
      if (piece.value > 0) some.push_back(piece);
    }
    std::stable_sort(some.begin(), some.end(), [](const Piece& a, const Piece& b) {
      return is_greater_ratio(static_cast<Wide>(a.value), static_cast<Wide>(a.size),
                              static_cast<Wide>(b.value), static_cast<Wide>(b.size));
    });
    return some;
  }

  int sign;
  Uses base;  ///< What the bag has with no piece.
  Signed base_weight = 0;
  Signed capacity = 0;
  std::vector<Piece> pieces;
  bool fits = true;  ///< Whether no number was cut off.
};

/// The larger of what their sizes and their values add up to.
Signed largest_sum(std::span<const Piece> pieces) {
  Signed sizes = 0;
  Signed values = 0;
  for (const Piece& piece : pieces) {
    sizes = bounded(sizes + piece.size);
    values = bounded(values + piece.value);
  }
  return std::max(sizes, values);
}

class ByStates final : public BagMethod {
 public:
  explicit ByStates(const BagProblem& problem) : problem_(problem) {}

  std::optional<Steps> price(const Goal& goal) override {
    return goal.is_open ? std::optional<Steps>(100 * problem_.items.size()) : std::nullopt;
  }

  /// First it finds the greatest value. Unless that filling is full, one as good may be nearer to
  /// the pile. A second run finds the nearest, with each unit of value worth more than any size.
  Verdict solve(const Goal& goal, Meter& meter) override {
    if (goal != goal_ || !packing_) {
      goal_ = goal;
      packing_.emplace(problem_.items, goal);
      start(1, 0);
      meter.tick(100 * pieces_.size());
    }
    const Packing& packing = *packing_;
    if (!packing.fits || !resume_) return {.gives_up = true};
    if (packing.capacity < 0) return {};
    const auto [size, value] = resume_(meter);
    if (per_value_ == 1 && size < packing.capacity && goal.needs_nearest) {
      start(packing.capacity + 1, 1);
      return solve(goal, meter);
    }
    const Signed total = goal.preferred() - packing.sign * (packing.capacity - size);
    return {.best = Best{total, packing.base_weight - value / per_value_}};
  }

  /// The same once more, with each unit of size worth more than any number of moves.
  std::optional<Uses> shortest(Meter& meter) override {
    resume_ = nullptr;
    const Packing packing = *std::exchange(packing_, std::nullopt);
    Signed per_size = 1;
    for (const Piece& piece : packing.pieces) per_size += size_of(piece.copies);
    const std::vector<Piece> pieces =
        packing.valued(bounded_product(packing.capacity + 1, per_size), per_size, 1);
    if (largest_sum(pieces) == boundless) return std::nullopt;
    Uses uses = packing.base;
    Changes changes(pieces, problem_);
    const auto run = [&](auto&& states) {
      states.run(meter);
      for (const Piece& piece : std::span(pieces).first(states.greedy_pieces())) {
        uses[piece.item] += static_cast<Count>(piece.copies);
      }
      changes.apply(states.best_mark(), uses);
    };
    largest_sum(pieces) >> 61 == 0
        ? run(StateList<std::int64_t, Changes>(pieces, packing.capacity, changes, problem_))
        : run(StateList<Signed, Changes>(pieces, packing.capacity, changes, problem_));
    return uses;
  }

 private:
  void start(Signed per_value, Signed per_size) {
    resume_ = nullptr;
    per_value_ = per_value;
    pieces_ = packing_->valued(per_value, per_size, 0);
    const Signed sum = largest_sum(pieces_);
    if (sum < boundless) sum >> 61 == 0 ? start_in<std::int64_t>() : start_in<Signed>();
  }

  template <class Number>
  void start_in() {
    const auto states = std::make_shared<StateList<Number, NoHistory>>(pieces_, packing_->capacity,
                                                                       no_history_, problem_);
    resume_ = [states](Meter& meter) {
      states->run(meter);
      return std::pair(states->best_size(), states->best_value());
    };
  }

  BagProblem problem_;
  Goal goal_;
  std::optional<Packing> packing_;
  std::vector<Piece> pieces_;
  Signed per_value_ = 1;
  NoHistory no_history_;
  std::function<std::pair<Signed, Signed>(Meter&)> resume_;  // Gives the best size and value.
};

}  // namespace

std::unique_ptr<BagMethod> make_state_list(const BagProblem& problem) {
  const auto has_supply = [](const Item& item) { return item.supply != unlimited; };
  if (std::none_of(problem.items.begin(), problem.items.end(), has_supply)) return nullptr;
  return std::make_unique<ByStates>(problem);
}

}  // namespace stones::detail
