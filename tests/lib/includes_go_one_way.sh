#!/usr/bin/env bash
# Fails if a folder of the library includes one that stands after it in this order.
set -euo pipefail
cd "$1"
order=(runtime numbers rules engines choice plays counts hunts solver)
diff <(printf '%s/\n' "${order[@]}" | sort) <(printf '%s\n' */ | sort)
status=0
for ((at = 0; at < ${#order[@]}; ++at)); do
  for later in "${order[@]:at+1}"; do
    if grep -rn "#include \"$later/" "${order[at]}"; then status=1; fi
  done
done
exit "$status"
