#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <algorithm>
#include <string_view>

#include "runtime/cpu.hpp"

// With --baseline or --avx2, those kernels run even on a processor that has wider vectors.
int main(int argc, char** argv) {
  const auto has = [&](std::string_view flag) { return std::count(argv, argv + argc, flag) > 0; };
  if (has("--avx2")) stones::detail::most_vector_bytes = 32;
  if (has("--baseline")) stones::detail::most_vector_bytes = 16;
  return doctest::Context(argc, argv).run();
}
