#pragma once

#include "engines/ranges/bits.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// The piles of a block that no shift of a layer has reached yet. While they are many, a shift goes
/// over all their bits. Once they are few, they are listed and looked up one by one.
class PendingPiles {
 public:
  /// `offsets` must be empty. After finish(), `bits` has the piles that are left, and so has
  /// `offsets` if they are few.
  PendingPiles(BlockBits& bits, std::pmr::vector<std::uint32_t>& offsets)
      : bits_(bits), offsets_(offsets) {
    recount();
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool are_few() const { return size_ <= 64 * bits_.size() / piles_per_lookup; }

  /// None of them has a higher offset in the block. There must be one.
  [[nodiscard]] std::size_t top() const {
    if (are_few()) return offsets_.back();
    std::size_t words = bits_.size();
    while (bits_[words - 1] == 0) --words;
    return 64 * words - 1;
  }

  /// Drops each pile i for which bit start + i of `layer` is set, for any of the `starts`, which
  /// are at most 64.
  void drop_reached(const std::uint8_t* layer, bool is_of_primes,
                    std::span<const std::int64_t> starts, Meter& meter) {
    if (are_few() && is_of_primes) {
      meter.tick((size_ + 8) * (starts.size() / 4 + 4));
      look_up_primes(layer, starts);
    } else if (are_few()) {
      meter.tick((size_ + 4) * starts.size());
      look_up(layer, starts);
    } else {
      clear_shifted(bits_, layer, starts);
      meter.tick(bits_.size() * (starts.size() + 16) / 16);
      recount();
    }
  }

  void finish() {
    if (!are_few()) return;
    std::fill(bits_.begin(), bits_.end(), 0);
    for (const std::uint32_t offset : offsets_) set_bit(bits_.data(), offset);
  }

 private:
  void recount() {
    size_ = count_bits(bits_);
    if (!are_few()) return;
    for_each_bit(bits_,
                 [&](std::size_t at) { offsets_.push_back(static_cast<std::uint32_t>(at)); });
  }

  /// A pile at a time: no store then stands between the loads, so their cache misses overlap.
  void look_up(const std::uint8_t* layer, std::span<const std::int64_t> starts) {
    size_ -= std::erase_if(offsets_, [&](std::uint32_t offset) {
      return std::any_of(starts.begin(), starts.end(), [&](std::int64_t start) {
        const std::int64_t bit = start + offset;
        return (layer[bit >> 3] >> (bit & 7) & 1) != 0;
      });
    });
  }

  /// The same, but it does not go to memory for a rest that has a small factor, as most have.
  void look_up_primes(const std::uint8_t* layer, std::span<const std::int64_t> starts) {
    constexpr std::array<std::uint32_t, 6> factors{2, 3, 5, 7, 11, 13};
    constexpr std::uint32_t wheel = 30030;  // Their product.
    // By a factor and an offset's remainder: the starts that lead to a multiple above the factor.
    std::array<std::array<std::uint64_t, factors.back()>, factors.size()> composite{};
    for (std::size_t at = 0; at < starts.size(); ++at) {
      if (starts[at] <= factors.back()) continue;
      const auto start = static_cast<std::uint32_t>(starts[at] % wheel);
#pragma GCC unroll 6
      for (std::size_t index = 0; index < factors.size(); ++index) {
        composite[index][(wheel - start) % factors[index]] |= std::uint64_t{1} << at;
      }
    }
    size_ -= std::erase_if(offsets_, [&](std::uint32_t offset) {
      std::uint64_t hopeful = max_u64 >> (64 - starts.size());
#pragma GCC unroll 6
      for (std::size_t index = 0; index < factors.size(); ++index) {
        hopeful &= ~composite[index][offset % factors[index]];
      }
      unsigned found = 0;
      for (; hopeful != 0; hopeful &= hopeful - 1) {
        const std::int64_t bit =
            starts[static_cast<std::size_t>(std::countr_zero(hopeful))] + offset;
        found |= unsigned{layer[bit >> 3]} >> (bit & 7);
      }
      return (found & 1) != 0;
    });
  }

  BlockBits& bits_;
  std::pmr::vector<std::uint32_t>& offsets_;
  std::size_t size_ = 0;
};

}  // namespace stones::detail
