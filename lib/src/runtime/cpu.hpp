#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

// Hot loops are written once, as a struct with a static `run<Bytes>` over vectors of that many
// bytes. run_widest() compiles each for the baseline and for AVX2, and picks at run time, so one
// binary runs everywhere. The few that gain by it are compiled for AVX-512 too.

namespace stones::detail {

template <class Lane, std::size_t Bytes>
struct VectorOf {
  typedef Lane type __attribute__((vector_size(Bytes)));  // NOLINT(modernize-use-using): GCC bug
};

template <class Lane, std::size_t Bytes>
using Vector = typename VectorOf<Lane, Bytes>::type;

// Vectors go by reference, because passing them by value has a different ABI with AVX.
template <class Value>
[[gnu::always_inline]] inline void load(Value& into, const void* from) {
  std::memcpy(&into, from, sizeof into);
}

template <class Value>
[[gnu::always_inline]] inline void store(void* into, const Value& from) {
  std::memcpy(into, &from, sizeof from);
}

/// Picks lanes by their index in `first` followed by `second`.
template <int... Indices, class Lanes>
[[gnu::always_inline]] inline void shuffle(Lanes& into, const Lanes& first, const Lanes& second) {
#if defined(__clang__)
  into = __builtin_shufflevector(first, second, Indices...);
#else
  into = __builtin_shuffle(first, second, Lanes{Indices...});
#endif
}

/// Bit i is flag i, which is 0 or 1.
[[gnu::always_inline]] inline std::uint64_t pack_flags(const std::array<std::uint8_t, 64>& flags) {
  std::uint64_t marks = 0;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < flags.size(); at += 8) {
    std::uint64_t eight = 0;
    load(eight, &flags[at]);
    // The product moves the flag of byte i to bit 56 + i, and no two of its terms meet.
    marks |= eight * 0x0102040810204080 >> 56 << at;
  }
  return marks;
}

/// Only tests lower this, before any work, to run narrower vectors than the processor has.
inline std::size_t most_vector_bytes = 64;

#if defined(__x86_64__)
/// Whether the processor has every extension that run_with_avx2() is compiled for.
inline bool has_avx2_family() {
  static const bool has_all = [] {
    unsigned unused = 0;
    unsigned extended = 0;  // Not every compiler's __builtin_cpu_supports knows LZCNT.
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
           __get_cpuid(0x80000001, &unused, &unused, &extended, &unused) != 0 &&
           (extended & bit_LZCNT) != 0;
  }();
  return has_all && most_vector_bytes >= 32;
}

/// The same for run_with_avx512(). The processors that slow down under it lack the bit count.
inline bool has_avx512_family() {
  static const bool has_all =
      __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vpopcntdq");
  return has_all && has_avx2_family() && most_vector_bytes >= 64;
}

template <class Kernel, class... Arguments>
[[gnu::target("avx512f,avx512vpopcntdq,popcnt")]] auto run_with_avx512(Arguments&&... arguments) {
  return Kernel::template run<64>(arguments...);
}

template <class Kernel, class... Arguments>
[[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")]] auto run_with_avx2(Arguments&&... arguments) {
  return Kernel::template run<32>(arguments...);
}
#endif

/// Kernel::run must be always_inline, or it would be compiled for the baseline only.
template <class Kernel, class... Arguments>
auto run_widest(Arguments&&... arguments) {
#if defined(__x86_64__)
  if constexpr (requires { Kernel::gains_by_avx512; }) {
    if (has_avx512_family()) return run_with_avx512<Kernel>(arguments...);
  }
  if (has_avx2_family()) return run_with_avx2<Kernel>(arguments...);
#endif
  return Kernel::template run<16>(arguments...);
}

}  // namespace stones::detail
