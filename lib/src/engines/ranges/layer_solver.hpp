#pragma once

#include "engines/ranges/answer_planes.hpp"
#include "engines/ranges/layer_store.hpp"

namespace stones::detail {

/// Answers a block of piles from the layers: a pile's answer is the first layer that has it. The
/// last few piles, and those that the store leaves in doubt, go to a search. Each thread has one.
class LayerSolver {
 public:
  /// Gives the answer for a pile that needs at least so many moves.
  using SearchPile = std::function<Outcome(Pile, Count min_moves, Meter&)>;

  struct Result {
    enum class Kind { solved, needs_larger_layer, unsuited };

    Kind kind;
    Count layer = 0;
  };

  /// No layer can grow beyond `largest_size`. Few piles need more than `usual_moves`.
  LayerSolver(const GameContext& context, const LayerStore& store, Pile largest_size,
              Count usual_moves, SearchPile search);

  /// The block has at most layer_block piles.
  Result solve(const Stretch& block, Digest& digest, Meter& meter);

 private:
  /// Clears the open piles that are in the layer, and has those in doubt searched; they need at
  /// least `min_moves`. Returns false if that is too much work.
  bool clear_layer(Count layer, Count min_moves, Meter& meter);

  /// Searches these open piles until that has cost more than a larger `layer` would.
  bool search(std::span<const std::uint32_t> offsets, Count min_moves, Count layer, Meter& meter);

  void record(Count moves);

  const GameContext& context_;
  const LayerStore& store_;
  Pile largest_size_;
  Count usual_moves_;
  SearchPile search_;

  Stretch block_{0, 0};
  bool is_sparse_ = false;  // Then the answers are only listed, in found_.
  BlockBits open_;
  BlockBits reached_;
  LayerStore::Scratch scratch_;
  AnswerPlanes planes_;
  std::pmr::vector<Match> found_;
};

}  // namespace stones::detail
