# shellcheck shell=bash
# shellcheck disable=SC2154 # The benchmark sets `work`, its scratch folder.

# Prints the command's wall time in milliseconds.
milliseconds() {
  local start=${EPOCHREALTIME/./}
  "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }
  echo "$(((${EPOCHREALTIME/./} - start) / 1000))"
}

median() { sort -n | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'; }
quotient() { awk "BEGIN { printf \"%.2f\n\", $1 / $2 }"; }
