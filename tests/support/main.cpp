#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <algorithm>
#include <string_view>

#include "runtime/cpu.hpp"

// With --baseline, the kernels for 16-byte vectors run even on a processor that has AVX2.
int main(int argc, char** argv) {
  stones::detail::use_baseline_kernels =
      std::count(argv, argv + argc, std::string_view("--baseline")) > 0;
  return doctest::Context(argc, argv).run();
}
