#include "counts/count_cells.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/cpu.hpp"

#if defined(STONES_HAS_GMP)
#include <gmp.h>
#endif

namespace stones::detail {
namespace {

/// Adds or subtracts cells that fit a lane, modulo `modulus`, where 0 stands for the lane's own.
template <bool Subtract>
struct CombineLanes {
  template <class Lanes, class Lane>
  [[gnu::always_inline]] static void step(std::byte* target, const std::byte* source,
                                          Lane modulus) {
    Lanes own;
    Lanes other;
    load(own, target);
    load(other, source);
    // To add is to subtract the complement, so no sum passes the modulus or wraps by mistake.
    if constexpr (!Subtract) other = modulus - other;
    const Lanes difference = own - other;
    store(target, own < other ? difference + modulus : difference);
  }

  template <std::size_t Bytes, class Lane>
  [[gnu::always_inline]] static void run(std::byte* target, const std::byte* source,
                                         std::size_t bytes, bool is_rising, Lane modulus) {
    using Lanes = Vector<Lane, Bytes>;
    if (!is_rising) {
      for (; bytes >= Bytes; bytes -= Bytes) {
        step<Lanes>(target + bytes - Bytes, source + bytes - Bytes, modulus);
      }
      for (; bytes > 0; bytes -= sizeof(Lane)) {
        step<Lane>(target + bytes - sizeof(Lane), source + bytes - sizeof(Lane), modulus);
      }
      return;
    }
    // A vector must not read a cell that it also writes.
    const bool is_far =
        reinterpret_cast<std::uintptr_t>(target) - reinterpret_cast<std::uintptr_t>(source) >=
        Bytes;
    std::size_t at = 0;
    for (; is_far && at + Bytes <= bytes; at += Bytes) {
      step<Lanes>(target + at, source + at, modulus);
    }
    for (; at < bytes; at += sizeof(Lane)) step<Lane>(target + at, source + at, modulus);
  }
};

/// The words must not overlap.
template <bool Subtract>
void combine_words(std::byte* target, const std::byte* source, std::size_t words) {
#if defined(STONES_HAS_GMP)
  static_assert(sizeof(mp_limb_t) == sizeof(std::uint64_t));
  auto* const own = reinterpret_cast<mp_limb_t*>(target);
  (Subtract ? mpn_sub_n : mpn_add_n)(own, own, reinterpret_cast<const mp_limb_t*>(source),
                                     static_cast<mp_size_t>(words));
#else
  for (std::size_t at = 0; at < 8 * words; at += sizeof(Wide)) {
    Wide own = 0;
    Wide other = 0;
    load(own, target + at);
    load(other, source + at);
    store(target + at, Subtract ? own - other : own + other);
  }
#endif
}

void spell_words(std::span<const std::uint64_t> words, MemoryBudget& budget, std::string& text) {
#if defined(STONES_HAS_GMP)
  // The text, and GMP's work space, which is a few times the number.
  budget.charge(64 * words.size());
  const OnExit refund([&] { budget.refund(64 * words.size()); });
  mpz_t number;
  mpz_roinit_n(number, reinterpret_cast<const mp_limb_t*>(words.data()),
               static_cast<mp_size_t>(words.size()));
  text.resize(mpz_sizeinbase(number, 10) + 2);
  text.resize(std::strlen(mpz_get_str(text.data(), 10, number)));
#else
  static_cast<void>(budget);
  Wide number = 0;
  load(number, words.data());
  for (text.clear(); number > 0 || text.empty(); number /= 10) {
    text.insert(text.begin(), static_cast<char>('0' + number % 10));
  }
#endif
}

}  // namespace

CountCells::CountCells(const Arithmetic& arithmetic, std::size_t size)
    : arithmetic_(&arithmetic),
      size_(size),
      width_(arithmetic.modulus && *arithmetic.modulus >> 32 == 0 ? 4 : 8),
      words_(divide_up<std::size_t>(size * width_, 8), &arithmetic.budget) {
  arithmetic.meter.tick(words_.size() / 4 + 20);
}

CountCells CountCells::of(const Arithmetic& arithmetic, Count count) {
  CountCells cells(arithmetic, 1);
  cells.set(0, count);
  return cells;
}

void CountCells::set(std::size_t at, Count count) {
  if (arithmetic_->modulus && count >= arithmetic_->modulus) count %= *arithmetic_->modulus;
  if (width_ == 4) return store(cell(at), static_cast<std::uint32_t>(count));
  if (width_ > 8) clear(at, 1);
  store(cell(at), count);
  make_room(at, 1);
}

void CountCells::set_words(std::size_t at, std::span<const std::uint64_t> words) {
  widen_to(words.size_bytes());
  clear(at, 1);
  std::memcpy(cell(at), words.data(), words.size_bytes());
  make_room(at, 1);
}

void CountCells::move_down(std::size_t target, std::size_t source, std::size_t size) {
  std::memmove(cell(target), cell(source), size * width_);
  arithmetic_->meter.tick(size * width_ / 64);
}

void CountCells::reverse() {
  for (std::size_t at = 0; at < size_ / 2; ++at) {
    std::swap_ranges(cell(at), cell(at + 1), cell(size_ - 1 - at));
  }
  arithmetic_->meter.tick(size_ * width_ / 8);
}

void CountCells::clear(std::size_t first, std::size_t size) {
  std::fill_n(cell(first), size * width_, std::byte{});
}

template <bool Subtract>
void CountCells::combine(std::size_t target, const CountCells& from, std::size_t source,
                         std::size_t size, Order order) {
  const Count modulus = arithmetic_->modulus.value_or(0);
  const bool is_rising = order == Order::rising;
  arithmetic_->meter.tick(size * width_ / 48 + 2);
  if (width_ == 4) {
    return run_widest<CombineLanes<Subtract>>(cell(target), from.cell(source), 4 * size, is_rising,
                                              static_cast<std::uint32_t>(modulus));
  }
  if (width_ == 8) {
    return run_widest<CombineLanes<Subtract>>(cell(target), from.cell(source), 8 * size, is_rising,
                                              modulus);
  }
  const std::size_t apart =
      &from == this ? std::max(target, source) - std::min(target, source) : size;
  for (std::size_t done = 0; done < size; done += apart) {
    const std::size_t cells = std::min(apart, size - done);
    const std::size_t at = is_rising ? done : size - done - cells;
    combine_words<Subtract>(cell(target + at), from.cell(source + at), cells * width_ / 8);
  }
}

void CountCells::add(std::size_t target, CountCells& from, std::size_t source, std::size_t size,
                     Order order) {
  match_width(from);
  combine<false>(target, from, source, size, order);
}

void CountCells::subtract(std::size_t target, CountCells& from, std::size_t source,
                          std::size_t size) {
  match_width(from);
  combine<true>(target, from, source, size, Order::falling);
}

void CountCells::add_up(std::size_t target, std::span<const std::size_t> sources) {
  arithmetic_->meter.tick(sources.size() * width_ / 16 + 5);
  if (width_ > 8) {
    for (const std::size_t source : sources) {
      combine_words<false>(cell(target), cell(source), width_ / 8);
    }
    return make_room(target, 1);
  }
  Wide sum = word_at(target);
  for (const std::size_t source : sources) sum += word_at(source);
  set(target, static_cast<Count>(arithmetic_->modulus ? sum % *arithmetic_->modulus : sum));
}

void CountCells::divide_by_one_minus(std::size_t shift, std::size_t size) {
  if (shift >= size) return;
  add(shift, *this, 0, size - shift);
  make_room(size - shift, shift);  // Each cell is now at least the one `shift` before it.
}

CountCells CountCells::sample(std::size_t first, std::size_t stride, std::size_t end,
                              std::size_t size) const {
  CountCells some(*arithmetic_, 0);
  some.width_ = width_;
  some.size_ = size;
  some.words_.resize(divide_up<std::size_t>(size * width_, 8));
  if (stride == 1 && first < end) {
    std::copy_n(cell(first), std::min(size, end - first) * width_, some.cell(0));
    arithmetic_->meter.tick(size / 4 + 1);
    return some;
  }
  for (std::size_t at = 0; at < size && first < end; ++at, first += stride) {
    std::memcpy(some.cell(at), cell(first), width_);
  }
  arithmetic_->meter.tick(size);
  return some;
}

void CountCells::make_room(std::size_t first, std::size_t size) {
  if (arithmetic_->modulus) return;
  const std::size_t words = width_ / 8;
  std::uint64_t tops = 0;
#pragma GCC unroll 8
  for (std::size_t at = first; at < first + size; ++at) tops |= words_[(at + 1) * words - 1];
  if (tops >> 31 != 0) widen_to(8 * (words + 1 + words / 8));
}

void CountCells::widen_to(std::size_t bytes) {
  if (bytes <= width_) return;
#if !defined(STONES_HAS_GMP)
  if (bytes > sizeof(Wide)) {
    throw LimitError(LimitError::Cause::overflow,
                     "a count is above 2^64-1, and this build has no GMP");
  }
#endif
  std::pmr::vector<std::uint64_t> wider(size_ * bytes / 8, words_.get_allocator());
  for (std::size_t at = 0; at < size_; ++at) std::memcpy(&wider[at * bytes / 8], cell(at), width_);
  words_.swap(wider);
  width_ = bytes;
  arithmetic_->meter.tick(words_.size() / 2);
}

std::string_view CountCells::spell_long(std::size_t at, std::string& room) const {
  spell_words({&words_[at * width_ / 8], width_ / 8}, arithmetic_->budget, room);
  return room;
}

}  // namespace stones::detail
