#include "engines/ranges/layer_solver.hpp"

#include <algorithm>

#include "runtime/block_cells.hpp"

namespace stones::detail {

LayerSolver::LayerSolver(const GameContext& context, const LayerStore& store, Pile largest_size,
                         Count usual_moves, SearchPile search)
    : context_(context),
      store_(store),
      largest_size_(largest_size),
      usual_moves_(usual_moves),
      search_(std::move(search)),
      open_(&context.budget),
      reached_(&context.budget),
      scratch_(&context.budget),
      planes_(&context.budget),
      found_(&context.budget) {}

LayerSolver::Result LayerSolver::solve(const Stretch& block, Digest& digest, Meter& meter) {
  using Kind = Result::Kind;
  block_ = block;
  const std::size_t piles = block.last - block.first + 1;
  set_all(open_, piles);
  found_.clear();
  if (block.first == 0) {
    found_.push_back({0, search_(0, 1, meter).answer()});
    open_[0] ^= 1;
  }

  // A hunt starts with a layer whose piles it does not want. That leaves few, unless it misses a
  // residue, and spares the layers below.
  const Wanted& wanted = block.wanted;
  const bool is_hunt = block.need == Stretch::Need::matches;
  const Count unwanted = wanted.is_only_impossible() ? max_u64 : subtract_to_zero(wanted.least, 1);
  Count cleared = is_hunt ? std::min({unwanted, usual_moves_ + 1, most_layers}) : 0;
  if (cleared < 2 || context_.next_length(cleared) != cleared ||
      !store_.has_all_residues(cleared)) {
    cleared = 0;
  }
  if (cleared > 0 && !clear_layer(cleared, 1, meter)) {
    return {Kind::needs_larger_layer, cleared - 1};
  }
  is_sparse_ = is_hunt && count_bits(open_) <= piles / 64;
  if (!is_sparse_) planes_.reset(block.first, piles, most_layers, block.need);

  for (auto moves = context_.next_length(1); moves; moves = context_.next_length(*moves + 1)) {
    if (*moves == cleared) continue;
    // The first words may have only piles that are too small for so many moves.
    const Pile least = *moves > 1 ? store_.least_total(*moves) : 0;
    const std::size_t settled =
        std::min<Pile>(subtract_to_zero(least, block.first) / 64, open_.size());
    const auto unsettled = std::span(open_).subspan(settled);
    const std::size_t left = count_bits(unsettled);
    if (left == 0) break;
    const bool is_at_hand =
        *moves == 1 || (*moves <= most_layers && store_.size_of(*moves - 1) > block.last);
    if (!is_at_hand && *moves > cleared && left <= 64 * open_.size() / piles_per_lookup) {
      std::vector<std::uint32_t> offsets;
      for_each_bit(unsettled, [&](std::size_t at) {
        offsets.push_back(static_cast<std::uint32_t>(64 * settled + at));
      });
      if (search(offsets, *moves, *moves - 1, meter)) break;
    }
    if (*moves > most_layers) return {Kind::unsuited};
    if (!clear_layer(*moves, *moves, meter)) return {Kind::needs_larger_layer, *moves - 1};
    record(*moves);
  }

  // What is still open is too small for the next length, or the question allows no more.
  const bool has_impossible = count_bits(open_) > 0;
  if (!is_sparse_) {
    digest.matches.clear();
    const auto fits = [](const Match& match) {
      return match.moves < impossible_cell<std::uint16_t>;
    };
    if (!std::all_of(found_.begin(), found_.end(), fits)) return {Kind::unsuited};
    planes_.write(found_, has_impossible ? open_.data() : nullptr, digest);
    return {Kind::solved};
  }
  if (has_impossible) {
    for_each_bit(open_, [&](std::size_t at) {
      found_.push_back({block.first + at, std::nullopt});
    });
  }
  std::sort(found_.begin(), found_.end(),
            [](const Match& a, const Match& b) { return a.pile < b.pile; });
  digest.clear();
  digest.matches = found_;
  return {Kind::solved};
}

bool LayerSolver::clear_layer(Count layer, Count min_moves, Meter& meter) {
  reached_ = open_;
  const LayerStore::Doubt doubt =
      store_.clear_reached(layer, block_.first, block_.last, open_, scratch_, meter);
  for (std::size_t at = 0; at < open_.size(); ++at) reached_[at] ^= open_[at];
  return doubt != LayerStore::Doubt::many && search(scratch_.doubtful, min_moves, layer - 1, meter);
}

bool LayerSolver::search(std::span<const std::uint32_t> offsets, Count min_moves, Count layer,
                         Meter& meter) {
  // A block's searches may cost a step for so many of its piles, before a layer is doubled instead.
  constexpr Steps piles_per_layer_search_step = 16;
  const bool may_grow =
      layer < most_layers && store_.size_of(std::max<Count>(layer, 1)) < largest_size_;
  const Steps allowance = may_grow ? layer_block / piles_per_layer_search_step : max_u64;
  std::size_t done = 0;
  meter.within(allowance, [&] {
    for (; done < offsets.size(); ++done) {
      const Pile pile = block_.first + offsets[done];
      const Outcome outcome = search_(pile, min_moves, meter);
      if (outcome.is_undecided()) return;
      found_.push_back({pile, outcome.answer()});
      open_[offsets[done] / 64] &= ~(std::uint64_t{1} << offsets[done] % 64);
    }
  });
  return done == offsets.size();
}

void LayerSolver::record(Count moves) {
  if (is_sparse_) {
    for_each_bit(reached_, [&](std::size_t at) { found_.push_back({block_.first + at, moves}); });
  } else {
    planes_.record(moves, bytes_of(reached_.data()));
  }
}

}  // namespace stones::detail
