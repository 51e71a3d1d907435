#!/bin/sh
# Installs what is missing on Debian or Ubuntu, builds into build/, and then does one job:
#   cmake/setup.sh                    solves the contest's sample and shows a best play
#   cmake/setup.sh test               runs the tests
#   cmake/setup.sh build              nothing more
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

# build TESTING [TARGET]: shows one line of progress, and the log only if the build fails.
build() {
  mkdir -p build
  printf 'Building into build/, which takes a minute or so... '
  if ! { cmake -S . -B build -DBUILD_TESTING="$1" &&
    cmake --build build --parallel "$cores" --target "${2:-all}"; } >build/setup.log 2>&1; then
    printf 'failed.\n'
    cat build/setup.log >&2
    exit 1
  fi
  printf 'done.\n'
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
    install_missing "$@" acl bsdutils dpkg-dev file git parallel pkg-config
    build ON
    ctest --test-dir build --parallel "$cores" --output-on-failure
    ;;
  *)
    echo "setup.sh: unknown job '$job'; give none, or test, build or install" >&2
    exit 2
    ;;
esac
