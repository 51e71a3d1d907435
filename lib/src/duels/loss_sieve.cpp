#include "duels/loss_sieve.hpp"

#include "rules/terms.hpp"

namespace stones::detail {
namespace {

constexpr std::size_t block_words = LossSieve::block_piles / 64;

bool is_clear(const BlockBits& bits) {
  return std::all_of(bits.begin(), bits.end(), [](std::uint64_t word) { return word == 0; });
}

}  // namespace

void LossSieve::PileSet::make_room(Pile end) {
  bits.resize(static_cast<std::size_t>(end / 64) + block_words + overread_bytes / 8);
}

void LossSieve::PileSet::set_bits(std::span<const Pile> piles) {
  for (const Pile pile : piles) {
    bits[block_words + static_cast<std::size_t>(pile / 64)] |= Pile{1} << pile % 64;
  }
}

LossSieve::LossSieve(const Game& game, Question::Duel duel, MemoryBudget& budget)
    : game_(game), duel_(duel), budget_(budget), losses_(&budget) {
  while (takes_.size() < game.players()) {
    takes_.emplace_back(budget);
    losses_.emplace_back(budget);
    planes_.emplace_back(&budget);
  }
}

void LossSieve::add_block(Meter& meter) {
  const std::size_t players = takes_.size();
  const Pile next_end = end_ + block_piles;
  std::vector<BlockBits> open(players, BlockBits(block_words, max_u64));
  for (std::size_t player = 0; player < players; ++player) {
    const MoveSet& set = game_.moves(player);
    PileSet& takes = takes_[player];
    const auto fresh = takes_between(set, std::max<Pile>(end_, 1), next_end - 1, &budget_);
    takes.list.insert(takes.list.end(), fresh.begin(), fresh.end());
    if (!fresh.empty()) takes.make_room(next_end + block_piles);
    takes.set_bits(fresh);
    meter.tick(100 + 10 * fresh.size());
    if (duel_ != Question::Duel::last_loses) continue;
    const Pile stuck = subtract_to_zero(takes.list.empty() ? next_end : takes.list[0], end_);
    clear_bits(open[player], 0, static_cast<std::size_t>(stuck));
  }
  for (BlockBits& plane : planes_) plane.resize(static_cast<std::size_t>(next_end / 64));
  for (PileSet& losses : losses_) {
    if (!losses.bits.empty()) losses.make_room(next_end);
  }

  if (duel_ == Question::Duel::nim_value) {
    BlockBits unvalued = open[0];
    for (std::size_t value = 0; !is_clear(unvalued); ++value, open[0] = unvalued) {
      if (value == losses_.size()) losses_.emplace_back(budget_);
      clear_won_from_earlier(open[0], 0, losses_[value], meter);
      if (is_clear(open[0])) continue;
      clear_won_within<1>(open, meter);
      add_losses(losses_[value], open[0], 0);
      for_each_bit(std::array{std::uint64_t{value}},
                   [&](std::size_t bit) { add_to_plane(bit, open[0]); });
      for (std::size_t at = 0; at < block_words; ++at) unvalued[at] &= ~open[0][at];
    }
  } else {
    for (std::size_t player = 0; player < players; ++player) {
      clear_won_from_earlier(open[player], player, losses_[players - 1 - player], meter);
    }
    players == 1 ? clear_won_within<1>(open, meter) : clear_won_within<2>(open, meter);
    for (std::size_t player = 0; player < players; ++player) {
      add_losses(losses_[player], open[player], players - 1 - player);
      add_to_plane(player, open[player]);
    }
  }
  end_ = next_end;
}

std::span<const Pile> LossSieve::within_reach(const PileSet& losses, std::size_t player) const {
  const std::pmr::vector<Pile>& takes = takes_[player].list;
  const Pile least = subtract_to_zero(end_, takes.empty() ? 0 : takes.back());
  return {std::lower_bound(losses.list.begin(), losses.list.end(), least), losses.list.end()};
}

/// A sumset is either set, shifted by each member of the other.
void LossSieve::clear_won_from_earlier(BlockBits& open, std::size_t player, const PileSet& losses,
                                       Meter& meter) {
  const PileSet& takes = takes_[player];
  const bool is_by_losses = losses.bits.empty();
  std::span<const Pile> shifts = is_by_losses ? within_reach(losses, player) : takes.list;
  std::array<std::int64_t, ClearShifted::most_starts> starts{};
  meter.tick(30);
  while (!takes.list.empty() && !shifts.empty() && !is_clear(open)) {
    const std::size_t count = std::min(shifts.size(), starts.size());
    for (std::size_t at = 0; at < count; ++at) {
      starts[at] = static_cast<std::int64_t>(end_ - shifts[at]);
    }
    clear_shifted(open, (is_by_losses ? takes : losses).origin(), {starts.data(), count});
    shifts = shifts.subspan(count);
    meter.tick(50 + 8 * count);
  }
}

template <std::size_t Players>
void LossSieve::clear_won_within(std::span<BlockBits> open, Meter& meter) const {
  constexpr std::size_t last = Players - 1;
  // The losses so far, after a word of none.
  std::array<std::array<std::uint64_t, block_words + 2>, Players> lost{};
  std::array<std::uint64_t, Players> small{};
  std::array<std::span<const Pile>, Players> fitting{};
  for (std::size_t player = 0; player <= last; ++player) {
    small[player] = takes_[player].bits.empty() ? 0 : takes_[player].bits[block_words];
  }
  Steps steps = block_words;
  for (std::size_t at = 0; at < block_words; ++at) {
    std::array<std::uint64_t, Players> word{};
    for (std::size_t player = 0; player <= last; ++player) {
      const std::span<const Pile> all = takes_[player].list;
      std::span<const Pile>& takes = fitting[player];
      while (takes.size() < all.size() && all[takes.size()] < 64 * (at + 1)) {
        takes = all.first(takes.size() + 1);
      }
      word[player] = open[player][at];
      for (std::size_t done = 0; word[player] != 0 && done < takes.size(); done += 32) {
        std::uint64_t won = 0;
        for (const Pile take :
             takes.subspan(done, std::min<std::size_t>(32, takes.size() - done))) {
          const auto from = static_cast<std::size_t>(64 * (at + 1) - take);
          const std::uint64_t* const source = &lost[last - player][from / 64];
          won |= static_cast<std::uint64_t>((Wide{source[1]} << 64 | source[0]) >> from % 64);
        }
        word[player] &= ~won;
        steps += std::min<std::size_t>(32, takes.size() - done);
      }
    }
    // Within the word, the lowest pile that is open is lost, and closes some above it.
    for (std::array ahead = word;
         ahead[0] != 0 && ahead[last] != 0 && (small[0] | small[last]) != 0; ++steps) {
      const std::uint64_t both = ahead[0] | ahead[last];
      const std::uint64_t low = both & (0 - both);
      const std::array before = ahead;
      for (std::size_t player = 0; player <= last; ++player) {
        const std::uint64_t won = (before[last - player] & low) * small[player];
        word[player] &= ~won;
        ahead[player] &= ~(won | low);
      }
    }
    for (std::size_t player = 0; player <= last; ++player) {
      open[player][at] = lost[player][at + 1] = word[player];
    }
  }
  meter.tick(steps / 2);
}

void LossSieve::add_losses(PileSet& losses, const BlockBits& lost, std::size_t opponent) {
  if (!losses.bits.empty()) {
    std::copy(lost.begin(), lost.end(),
              &losses.bits[block_words + static_cast<std::size_t>(end_ / 64)]);
    return;
  }
  for_each_bit(lost, [&](std::size_t at) { losses.list.push_back(end_ + at); });
  // A list that is longer than the takes, or far larger than its bits, gives way to them for good.
  if (within_reach(losses, opponent).size() <= takes_[opponent].list.size() &&
      losses.list.size() <= end_ / 16 + block_piles) {
    return;
  }
  losses.make_room(end_ + block_piles);
  losses.set_bits(std::exchange(losses.list, std::pmr::vector<Pile>(&budget_)));
}

void LossSieve::add_to_plane(std::size_t plane, const BlockBits& bits) {
  while (plane >= planes_.size()) planes_.emplace_back(planes_[0].size(), 0, &budget_);
  std::uint64_t* const words = &planes_[plane][static_cast<std::size_t>(end_ / 64)];
  for (std::size_t at = 0; at < block_words; ++at) words[at] |= bits[at];
}

}  // namespace stones::detail
