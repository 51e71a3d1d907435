#!/usr/bin/env bash
# Fails if a folder of the library includes one that stands after it in this order, or if
# a sign or a cost can get to the engines.
set -euo pipefail
cd "$1"
order=(runtime numbers rules engines choice plays counts bags hunts solver)
diff <(printf '%s/\n' "${order[@]}" | sort) <(printf '%s\n' */ | sort)
status=0
for ((at = 0; at < ${#order[@]}; ++at)); do
  for later in "${order[@]:at+1}"; do
    if grep -rn "#include \"$later/" "${order[at]}"; then status=1; fi
  done
done
# A game has only positive takes, and nothing that serves one may know the sets that have more.
if grep -rnE 'PartSet|PartTerms|part_terms' engines choice plays counts hunts; then status=1; fi
exit "$status"
