#!/usr/bin/env bash
# gate.sh PROTECTED OUT [CANDIDATE] [-- ctest arguments]
# Measures the configuration folder PROTECTED, which comes from the protected branch. With
# CANDIDATE, a proposed configuration, it then measures that one's products against PROTECTED's
# baselines, so that a change cannot accept its own regression. OUT must not exist yet.
set -euo pipefail

protected=$(realpath -e "$1")
out=$(realpath "$2")
candidate=
shift 2
if (($#)) && [[ $1 != -- ]]; then
  candidate=$1
  shift
fi
mkdir "$out"

# measure CONFIG RESULTS [-- ctest arguments]
measure() { SANDBOX_MATRIX_CONFIG=$1 SANDBOX_MATRIX_RESULTS=$2 sandbox-matrix run "${@:3}"; }

status=0
if [[ -z $candidate ]]; then
  measure "$protected" "$out/results" "$@" || status=$?
else
  cp -R "$protected" "$out/config"
  rm -rf "$out/config/products"
  if [[ -d $candidate/products ]]; then cp -R "$candidate/products" "$out/config/products"; fi

  # The protected branch may be red already; the proposal is what is being judged.
  measure "$protected" "$out/before" "$@" || true
  measure "$out/config" "$out/results" "$@" || status=$?
  sandbox-matrix diff "$out/before" "$out/results" --output "$out/summary.md" --exit-zero
fi

cat "$out/results/matrix.md" >>"$out/summary.md"
sandbox-matrix report "$out/results" --output "$out/regressions.sarif" --exit-zero
exit "$status"
