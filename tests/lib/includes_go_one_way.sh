#!/usr/bin/env bash
# Fails if a folder of the library includes one that stands after it in this order, or if
# a sign or a cost can get to the engines.
set -euo pipefail
cd "$1"
order=(runtime numbers rules engines choice plays counts hunts theorems games bags duels solver)
diff <(printf '%s/\n' "${order[@]}" | sort) <(printf '%s\n' */ | sort)
status=0
for ((at = 0; at < ${#order[@]}; ++at)); do
  for later in "${order[@]:at+1}"; do
    if grep -rn "#include \"$later/" "${order[at]}"; then status=1; fi
  done
done
# The engines see only positive takes without costs.
if grep -rnE 'PartTerms|part_terms' engines choice plays counts hunts theorems games; then status=1; fi
exit "$status"
