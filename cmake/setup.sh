#!/bin/sh
# Installs what is missing on Debian or Ubuntu, builds into build/, and then does one job:
#   cmake/setup.sh                    solves the contest's sample and shows a best play
#   cmake/setup.sh test               runs the tests
#   cmake/setup.sh build              nothing more
#   cmake/setup.sh page               writes build/stones.html, the program for a browser
#   cmake/setup.sh install PACKAGE... installs these Debian packages too, and builds nothing
# It is safe to repeat.
set -eu
cd "$(dirname "$0")/.."

install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here, so make sure that you have the equivalents of: $*"
    return
  fi
  missing=
  for package in "$@"; do
    if ! dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
      missing="$missing $package"
    fi
  done
  [ -n "$missing" ] || return 0
  echo "About to install with apt-get:$missing"
  as_root=
  [ "$(id -u)" -eq 0 ] || as_root=sudo
  $as_root apt-get update -qq
  # shellcheck disable=SC2086 # One word for each package.
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

# build TESTING [TARGET]: shows one line of progress.
build() {
  mkdir -p build
  printf 'Building into build/, which takes a minute or so... '
  logged cmake -S . -B build -DBUILD_TESTING="$1"
  logged cmake --build build --parallel "$cores" --target "${2:-all}"
  printf 'done.\n'
}

# Puts Emscripten on the PATH. conda-forge's comes with a Binaryen that is too old for this build.
find_emscripten() {
  command -v emcmake >/dev/null && return
  tools=$PWD/build/emscripten
  if [ ! -x "$tools/binaryen/bin/wasm-opt" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "The page needs Emscripten 4. Install it, or install micromamba, which can fetch it." >&2
      exit 1
    fi
    echo "About to fetch Emscripten with micromamba into build/emscripten, which takes 2 GB."
    micromamba create -y -q -p "$tools/compiler" -c conda-forge emscripten=4.0.9
    micromamba create -y -q -p "$tools/binaryen" -c conda-forge binaryen=121
  fi
  export PATH="$tools/compiler/bin:$PATH" EM_BINARYEN_ROOT="$tools/binaryen"
}

# logged COMMAND...: shows its output only if it fails.
logged() {
  "$@" >build/setup.log 2>&1 && return
  printf 'failed.\n'
  cat build/setup.log >&2
  exit 1
}

cores=$(getconf _NPROCESSORS_ONLN)
job=${1:-show}
[ $# -eq 0 ] || shift
set -- g++ make cmake libcli11-dev libfmt-dev libutfcpp-dev libgmp-dev libisl-dev doctest-dev "$@"

case $job in
  install)
    install_missing "$@"
    ;;
  build | show)
    install_missing "$@"
    if [ "$job" = build ]; then build OFF; else build OFF stones_program; fi
    [ "$job" = show ] || exit 0
    printf '\n$ build/stones solve 1 2 3 4 5\n'
    build/stones solve 1 2 3 4 5
    printf '\n$ build/stones path 37\n'
    build/stones path 37
    ;;
  test)
    install_missing "$@" acl bsdutils dpkg-dev file git parallel pkg-config python3-matplotlib
    build ON
    ctest --test-dir build --parallel "$cores" --output-on-failure
    ;;
  page)
    install_missing "$@"
    mkdir -p build
    find_emscripten
    printf 'Building build/stones.html, which takes a few minutes... '
    logged emcmake cmake -S . -B build/page
    logged cmake --build build/page --parallel "$cores"
    cp build/page/stones.html build/
    printf 'done.\n'
    ;;
  *)
    echo "setup.sh: unknown job '$job'; give none, or test, build, page or install" >&2
    exit 2
    ;;
esac
