#!/usr/bin/env bash
# run.sh [SECONDS]: fuzzes each parser under ASan and UBSan, by default for three minutes.
# The corpus and any finding are kept in build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=${1:-180}

cmake/setup.sh install clang libclang-rt-dev
cmake --preset fuzz
cmake --build build/fuzz --parallel "$(nproc)" --target fuzz_{number,set,file,checker}
cd build/fuzz

seed() {
  mkdir -p "corpus/$1"
  for ((index = 2; index <= $#; ++index)); do printf '%b' "${!index}" >"corpus/$1/seed$index"; done
}
seed number '2^64-1' '2.5E+3' '10,000' '1_0.000' '(10^18-1)/9*2'
seed set '25*100^k,k^3,1..3,@f' 'squares,cubes,triangular,fibonacci,factorials,primes' \
  'k*(3*k-1)/2,(2^a*3^b-1)/5' '[1..9,@f]:2,5:0,1e1+7*2^k'
seed file 'title\r\n"1";2 # c\r\n1.2E+15\x1a' '\xff\xfe5\x00\n\x00' '2\n5\n37\n' '1\xc2\xa0000' \
  'id,n,s\n"a,b",5,2\n' '5\n1 000\n#REF!\n25:3' \
  'sep=;\na;n;s\nb;(1.250,5 \x80);1\n;$ -;\nTotal;\xe2\x88\x921;'
seed checker '00 2 3' '10 2 4 1 3 32 3 2'

printf '%s\n' number set file checker | xargs -P "$(nproc)" -I '{}' \
  env tests/fuzz_'{}' corpus/'{}' -max_total_time="$seconds" -max_len=6000 -timeout=10 -verbosity=0 \
  -print_final_stats=1 -print_funcs=0
