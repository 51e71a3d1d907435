#!/bin/sh
# Builds the program and its baselines, among them release 1.2.0, and prints the benchmark.
# Arguments go to benchmark.py.
set -eu
cd "$(dirname "$0")/../.."
{
  cmake/setup.sh install python3 pari-gp
  cmake -S . -B build/bench
  cmake --build build/bench --parallel "$(nproc)" \
    --target stones_program textbook plain_table short_loops plain_sieve measure
  if [ ! -x build/1.2.0/build/stones ]; then
    mkdir -p build/1.2.0
    git archive 107cfe9 | tar -x -C build/1.2.0
    cmake -S build/1.2.0 -B build/1.2.0/build
    cmake --build build/1.2.0/build --parallel "$(nproc)" --target stones_program
  fi
} >&2
exec python3 tests/bench/benchmark.py build/bench build/1.2.0/build/stones "$@"
