#!/bin/sh
# Builds the program and its baselines, and prints the benchmark. Arguments go to benchmark.py.
set -eu
cd "$(dirname "$0")/../.."
{
  cmake/setup.sh install python3 pari-gp
  cmake -S . -B build/bench
  cmake --build build/bench --parallel "$(nproc)" \
    --target stones_program textbook plain_table short_loops plain_sieve state_list duel_loops \
    measure
} >&2
exec python3 tests/bench/benchmark.py build/bench "$@"
