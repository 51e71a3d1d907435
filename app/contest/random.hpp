#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace stones::app {

/// SplitMix64. The standard library's distributions differ between platforms; this does not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
  }

  /// Uniform in 1..most.
  std::uint64_t up_to(std::uint64_t most) {
    const std::uint64_t biased = (0 - most) % most;  // 2^64 mod most
    std::uint64_t value = next();
    while (value < biased) value = next();
    return value % most + 1;
  }

  /// Uniform in least..most.
  std::uint64_t between(std::uint64_t least, std::uint64_t most) {
    return most - least + 1 == 0 ? next() : least + (up_to(most - least + 1) - 1);
  }

  template <class Value>
  void shuffle(std::vector<Value>& values) {
    for (std::size_t size = values.size(); size > 1; --size) {
      std::swap(values[size - 1], values[up_to(size) - 1]);
    }
  }

 private:
  std::uint64_t state_;
};

inline std::uint64_t mix_into_seed(std::uint64_t seed, std::string_view word) {
  for (const char c : word) seed = Random(seed).next() ^ static_cast<unsigned char>(c);
  return Random(seed).next();
}

}  // namespace stones::app
