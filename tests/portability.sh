#!/usr/bin/env bash
# The slow checks, for an x86-64 Debian machine: Clang, 64-bit Arm, x86-64 without AVX2, and
# conda-forge's newest CLI11, fmt and doctest, which need micromamba on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v micromamba >/dev/null; then
  echo "portability.sh: micromamba is missing; it fetches the newest libraries" >&2
  exit 1
fi
cmake/setup.sh install clang qemu-user g++-aarch64-linux-gnu dpkg-dev file git parallel pkg-config

build_and_test() {
  cmake --build "build/$1" --parallel "$(nproc)" -- --quiet
  ctest --test-dir "build/$1" --parallel "$(nproc)" --output-on-failure
}

cmake --preset clang
build_and_test clang

cmake --preset aarch64
build_and_test aarch64

micromamba create --yes --quiet --prefix "$PWD/build/newest-libraries" --override-channels \
  --channel conda-forge cli11 fmt doctest
cmake --preset strict -B build/newest -DCMAKE_PREFIX_PATH="$PWD/build/newest-libraries"
build_and_test newest

# qemu64 has neither AVX2 nor POPCNT, and faults on both.
qemu-x86_64 -cpu qemu64 build/newest/tests/lib_tests
