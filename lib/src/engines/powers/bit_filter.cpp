#include "engines/powers/bit_filter.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/cpu.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace stones::detail {
namespace {

// Let 2^(s-1) <= span < 2^s. Clearing the bits below s - 1 takes less than the span off, so those
// never count. Clearing all below s does too, unless they add up to the span or more; then one
// stays. No higher bit can go, since that takes at least 2^s off. A rest that wraps is no
// real choice, and the last step rejects it if its many bits have not.

Pile* keep_passing_by_one(const Pile* rests, std::size_t count, Pile take, const BitTest& test,
                          Pile* kept) {
  for (std::size_t at = 0; at < count; ++at) {
    const Pile rest = *kept = rests[at] - take;
    const Pile high = rest >> test.shift;
    const Pile bits =
        static_cast<Pile>(std::popcount(high)) + (rest - (high << test.shift) >= test.span ? 1 : 0);
    kept += bits < test.too_many ? 1 : 0;
  }
  return kept;
}

#if defined(__x86_64__)
/// By a mask of four lanes: the halves to pick, so that those lanes come first.
constexpr std::array<std::array<int, 8>, 16> packings = [] {
  std::array<std::array<int, 8>, 16> all{};
  for (unsigned mask = 0; mask < 16; ++mask) {
    for (unsigned half = 0, placed = 0; half < 8; ++half) {
      if ((mask >> half / 2 & 1) != 0) all[mask][placed++] = static_cast<int>(half);
    }
  }
  return all;
}();

[[gnu::target("avx2,popcnt")]] Pile* keep_passing_by_four(const Pile* rests, std::size_t count,
                                                          Pile take, const BitTest& test,
                                                          Pile* kept) {
  using Lanes = Vector<Pile, 32>;
  using Signs = Vector<std::int64_t, 32>;
  const __m256i bits_of = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 0, 1, 1,
                                           2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  const Pile low_bits = (Pile{1} << test.shift) - 1;
  const Lanes low_nibbles = Lanes{} + (0x0F0F0F0F0F0F0F0F & ~low_bits);
  const Lanes high_nibbles = Lanes{} + (0x0F0F0F0F0F0F0F0F & ~low_bits >> 4);
  const Signs below_span = Signs{} + static_cast<std::int64_t>(test.span - 1);
  const Signs too_many = Signs{} + static_cast<std::int64_t>(test.too_many);
  for (std::size_t at = 0; at < count; at += 4) {
    Lanes rest;
    load(rest, rests + at);
    rest -= take;
    const __m256i by_byte = _mm256_add_epi8(
        _mm256_shuffle_epi8(bits_of, reinterpret_cast<__m256i>(rest & low_nibbles)),
        _mm256_shuffle_epi8(bits_of, reinterpret_cast<__m256i>(rest >> 4 & high_nibbles)));
    const Signs bits =
        reinterpret_cast<Signs>(_mm256_sad_epu8(by_byte, __m256i{})) -
        reinterpret_cast<Signs>(reinterpret_cast<Signs>(rest & low_bits) > below_span);
    const auto mask =
        static_cast<unsigned>(_mm256_movemask_pd(reinterpret_cast<__m256d>(bits - too_many)));
    __m256i packing;
    load(packing, &packings[mask]);
    store(kept, _mm256_permutevar8x32_epi32(reinterpret_cast<__m256i>(rest), packing));
    if (count - at < 4) return kept + std::popcount(mask & ((1U << (count - at)) - 1));
    kept += std::popcount(mask);
  }
  return kept;
}

/// One pass serves all the lists, since they are short and each loop's end is mispredicted.
template <std::size_t Lists>
[[gnu::target("avx512f,avx512vpopcntdq,bmi2,popcnt")]] void keep_passing_by_eight(
    const Pile* rests, std::size_t count, Pile take, Pile step, PassingList* lists) {
  using Lanes = Vector<Pile, 64>;
  std::array<PassingList, Lists> own;
#pragma GCC unroll 3
  for (std::size_t at = 0; at < Lists; ++at) {
    // Field by field, since a wide load must wait for the narrow stores that it spans.
    own[at] = {{lists[at].test.span, lists[at].test.shift, lists[at].test.too_many}, lists[at].end};
  }
  const auto ones = reinterpret_cast<__m512i>(Lanes{} + 1);
  for (std::size_t at = 0; at < count; at += 8) {
    const auto real = static_cast<__mmask8>((1U << std::min<std::size_t>(count - at, 8)) - 1);
    Lanes rest;
    load(rest, rests + at);
    rest -= take;
#pragma GCC unroll 3
    for (auto& [test, end] : own) {
      const Pile low_bits = (Pile{1} << test.shift) - 1;
      const __m512i high_bits = _mm512_popcnt_epi64(reinterpret_cast<__m512i>(rest & ~low_bits));
      const __mmask8 one_stays =
          _mm512_cmpge_epu64_mask(reinterpret_cast<__m512i>(rest & low_bits),
                                  reinterpret_cast<__m512i>(Lanes{} + test.span));
      const __mmask8 passing = _mm512_mask_cmplt_epu64_mask(
          real, _mm512_mask_add_epi64(high_bits, one_stays, high_bits, ones),
          reinterpret_cast<__m512i>(Lanes{} + test.too_many));
      store(end, _mm512_mask_compress_epi64(reinterpret_cast<__m512i>(rest), passing,
                                            reinterpret_cast<__m512i>(rest)));
      end += std::popcount(unsigned{passing});
      rest -= step;
    }
  }
  for (std::size_t at = 0; at < Lists; ++at) lists[at].end = own[at].end;
}
#endif

template <auto Keep, std::size_t Lists>
void list_by_list(const Pile* rests, std::size_t count, Pile take, Pile step, PassingList* lists) {
  for (std::size_t at = 0; at < Lists; ++at) {
    auto& [test, end] = lists[at];
    if (test.too_many > 0) end = Keep(rests, count, take + at * step, test, end);
  }
}

}  // namespace

template <std::size_t Lists>
KeepPassing* widest_keep_passing() {
#if defined(__x86_64__)
  if (has_avx512_family()) return keep_passing_by_eight<Lists>;
  if (has_avx2_family()) return list_by_list<keep_passing_by_four, Lists>;
#endif
  return list_by_list<keep_passing_by_one, Lists>;
}

template KeepPassing* widest_keep_passing<1>();
template KeepPassing* widest_keep_passing<3>();

}  // namespace stones::detail
