#!/usr/bin/env bash
# tools/bench/report.sh [RESULTS]
# Times `sandbox-matrix report` on a whole run's results (default: build/results), and on that run
# copied to 250, 500 and 1,000 hosts. Targets: 0.2 s for one report; 10 s and 500 MB for 1,000.
set -euo pipefail

root=$(dirname "$(realpath "$0")")/../..
results=${1:-$root/build/results}
if [[ -d $results ]]; then results+=/results.json; fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# timed LABEL ARGUMENTS...: the best of `runs`.
timed() {
  local label=$1 run
  shift
  for ((run = 0; run < runs; run++)); do
    /usr/bin/time --format '%e %U %S %M' "$root/build/sandbox-matrix" report --exit-zero "$@" \
      2>&1 >/dev/null
  done | sort -n | awk -v label="$label" \
    'NR == 1 { printf "%-22s %6.2f s  %6.2f s CPU  %4d MB\n", label, $1, $2 + $3, $4 / 1024 }'
}

jq -r '"\(.products | length) products, \(.cells | length) cells"' "$results"
echo "$(($(wc -c <"$results") / 1024)) kB a host, $(nproc) cores"
runs=5
for format in terminal markdown html csv json sarif; do
  timed "one host, $format" --format "$format" "$results"
done

# Every tenth host has one more leak, so that there is something to disagree on.
sed -E '0,/^  "host": .*/s//  "host": "HOST-ALIAS",/' "$results" >"$scratch/usual"
sed -E '0,/"verdict": ?"virtualized"/s//"verdict":"leak"/' "$scratch/usual" >"$scratch/odd"
hosts=()
for ((host = 1; host <= 1000; host++)); do
  if ((host % 10)); then model=usual; else model=odd; fi
  sed "s/HOST-ALIAS/host-$host/" "$scratch/$model" >"$scratch/$host.json"
  hosts+=("$scratch/$host.json")
done
runs=1
for count in 250 500 1000; do
  timed "$count hosts, terminal" "${hosts[@]:0:count}"
done
for format in csv json; do
  timed "1000 hosts, $format" --format "$format" "${hosts[@]}"
done
