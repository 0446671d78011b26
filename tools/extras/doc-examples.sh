#!/usr/bin/env bash
# Each YAML example in the docs that opens with its file's name loads from an operator's folder.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{products,baselines,evidence/{advisories,kernel}}
find README.md docs -name '*.md' -exec awk -v work="$work" '
  /^```/ { file = "" }
  previous == "```yaml" && match($0, /^# [a-z\/-]+\.yaml/) { file = work "/" substr($0, 3, RLENGTH - 2) }
  file { print >file }
  { previous = $0 }' {} +

# This one gives a class to an advisory that an import would have brought.
echo '{"id": "CVE-2027-12345", "modified": "2026-01-01T00:00:00Z"}' >"$work/record.json"
# Evidence on an engine that no product has is refused.
echo '{extends: firecracker, engine: crosvm}' >"$work/products/my-crosvm.yaml"
export SANDBOX_MATRIX_CONFIG=$work
build/sandbox-matrix evidence import --engine runc "$work/record.json" >/dev/null
build/sandbox-matrix list products | grep -c '^my-jail ' >/dev/null
# The policy's example makes stale evidence exit with 1.
build/sandbox-matrix evidence check >/dev/null || (($? == 1))
echo "$(find "$work" -name '*.yaml' | wc -l) examples from the docs load"
