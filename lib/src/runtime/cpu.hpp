#pragma once

#include <cstddef>
#include <cstring>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

// Hot loops are written once, as a struct with a static `run<Bytes>` over vectors of that many
// bytes. run_widest() compiles each for the baseline and for AVX2, and picks at run time, so one
// binary runs everywhere.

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

/// Only tests set this, before any work, to run the baseline on a processor that has more.
inline bool use_baseline_kernels = false;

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
  return has_all;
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
  if (has_avx2_family() && !use_baseline_kernels) {
    return run_with_avx2<Kernel>(arguments...);
  }
#endif
  return Kernel::template run<16>(arguments...);
}

}  // namespace stones::detail
