#!/usr/bin/env bash
# The slow checks, for an x86-64 Debian machine: Clang with both standard libraries, Windows, 64-bit
# Arm, older x86-64, and conda-forge's newest CLI11, fmt and doctest, which need micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v micromamba >/dev/null; then
  echo "portability.sh: micromamba is missing; it fetches the newest libraries" >&2
  exit 1
fi
cmake/setup.sh install clang qemu-user g++-aarch64-linux-gnu dpkg-dev file git parallel pkg-config \
  clang-16 libc++-16-dev libc++abi-16-dev g++-mingw-w64-x86-64-posix wine wine64

build_and_test() {
  cmake --build "build/$1" --parallel "$(nproc)" -- --quiet
  ctest --test-dir "build/$1" --parallel "$(nproc)" --output-on-failure
}

cmake --preset clang -DCMAKE_UNITY_BUILD=OFF # Each file must compile by itself.
build_and_test clang

cmake --preset libcxx -DSTONES_INSTALL=OFF # The packaging tests link with the default library.
build_and_test libcxx

# The library's tests run under Wine. The program's are bash scripts, which call a wrapper.
export WINEPREFIX=$PWD/build/windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8
cmake --preset windows
wineboot --init
build_and_test windows
mkdir -p build/windows/wrapper
printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$PWD/build/windows/stones.exe" >build/windows/wrapper/stones
chmod +x build/windows/wrapper/stones
# This build has no GMP, and Windows has no SIGTERM.
STONES_UNDER_TEST=$PWD/build/windows/wrapper build/clang/tests/app_tests \
  --source-file='*commands_test.cpp,*contest_test.cpp,*pack_test.cpp' \
  --test-case-exclude='counts past 64 bits*,a signal *'

# There `test` must start a Windows program, so the solution is stones.exe itself.
trial() {
  local status=0
  (cd build/windows && wine stones.exe test "$@") >build/windows/trial.txt 2>&1 || status=$?
  echo "$status $(cat build/windows/trial.txt)"
}
[[ $(trial --max 60 --path -- ./stones.exe judge --path) == '0 '*'every pile from 1 to 60'* ]]
[[ $(trial -- ./stones.exe judge --greedy) == '1 wrong answer for pile 10:'* ]]
[[ $(trial -- ./stones.exe judge --bases 1) == '1 exit status 2'* ]]
[[ $(trial --timeout 2 -- ./stones.exe stats --max 1e15) == '1 timeout'* ]]
[[ $(trial -- ./stones.exe table --max 1e15) == '1 endless output'* ]]
[[ $(trial -- ./absent.exe) == '4 stones: cannot start'* ]]

cmake --preset aarch64
build_and_test aarch64

micromamba create --yes --quiet --prefix "$PWD/build/newest-libraries" --override-channels \
  --channel conda-forge cli11 fmt doctest
cmake --preset strict -B build/newest -DCMAKE_PREFIX_PATH="$PWD/build/newest-libraries"
build_and_test newest

# qemu64 has neither AVX2 nor POPCNT, and faults on both.
qemu-x86_64 -cpu qemu64 build/newest/tests/lib_tests
# The tuned code needs LZCNT too, which older processors run as another instruction.
test "$(qemu-x86_64 -cpu max,-abm build/newest/stones solve 1e18+9)" = 19
