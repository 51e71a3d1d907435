#!/usr/bin/env bash
# check.sh WAY SOURCE BUILD: uses the build as a stranger would, outside the checkout.
set -euo pipefail
way=$1 source=$2 build=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

run_consumer() {
  cmake -S "$source/tests/packaging" -B consumer "$@"
  cmake --build consumer --parallel 2
  consumer/consumer
}

check_prefix() {
  [ "$("$1/bin/stones" solve 37)" = 3 ]
  test -s "$1/include/stones/solver.hpp"
  test -s "$1/share/man/man1/stones.1.gz"
  grep -q CLI11 "$1/share/doc/stones/copyright"
  test -s "$1/share/bash-completion/completions/stones"
}

case $way in
  installed)
    cmake --install "$build" --prefix "$scratch/prefix"
    check_prefix prefix
    run_consumer -DCMAKE_PREFIX_PATH="$scratch/prefix"
    # The manual's example is the consumer for pkg-config.
    PKG_CONFIG_PATH=$(dirname "$(find "$scratch/prefix" -name stones.pc)") \
      "$build/tests/app_tests" --no-skip --test-case='the library*'
    ;;
  fetched)
    # A repository of its own, so that this tests the files as they are, committed or not.
    git init --quiet --initial-branch=main repository
    cp -R "$source/CMakeLists.txt" "$source/cmake" "$source/lib" repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
      commit --quiet -m test
    run_consumer -DSTONES_GIT_URL="file://$scratch/repository" --no-warn-unused-cli \
      -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,fmt,doctest}=ON
    ;;
  packaged)
    cpack --config "$build/CPackConfig.cmake" -B "$scratch/packages"
    tar -xzf packages/*.tar.gz
    check_prefix stones-*
    dpkg-deb --extract packages/*.deb root
    check_prefix root/usr
    for program in stones-*/bin/stones root/usr/bin/stones; do
      libraries=$(ldd "$program")
      if grep -q -- -lgmp "$build/stones.pc"; then grep libgmp <<<"$libraries"; fi
    done
    ;;
  *) exit 2 ;;
esac
