#!/usr/bin/env bash
# tools/bench/import.sh [RECORDS]
# Times `sandbox-matrix evidence import` on made-up records of about 5 kB, the size of real ones.
# Each is a new advisory of one engine, which is the worst case. Target for 10,000: 5 s and 200 MB.
set -euo pipefail

command=${SANDBOX_MATRIX_COMMAND:-$(dirname "$(realpath "$0")")/../../build/sandbox-matrix}
count=${1:-10000}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/records"

# shellcheck disable=SC2016  # The variables are jq's.
records='range($count) | "CVE-2026-\(. + 500000)" as $id
  | [{lang: "en", value: ("A flaw that stands in for a real one. " * 60)}] as $descriptions
  | [range(24) | {url: "https://github.com/opencontainers/runc/commit/\($id)-\(.)", tags: ["x_refsource_MISC"]}]
    as $references'
jq -cn --argjson count "$count" "$records"' | {
    cveMetadata: {cveId: $id, state: "PUBLISHED", datePublished: "2026-01-01T00:00:00Z"},
    containers: {cna: {$descriptions, $references, metrics: [{cvssV3_1: {baseScore: 7.3}}],
      affected: [{product: "runc", versions: [("< 1.2.8", ">= 1.3.0-rc.1, < 1.3.3")
        | {version: ., status: "affected"}]}]}}}' |
  split --lines 1 --suffix-length 6 --additional-suffix .json - "$scratch/records/"
jq -cn --argjson count "$count" "{vulnerabilities: [$records"' | {cve: {
    $id, $descriptions, $references, published: "2026-01-01T00:00:00.000",
    configurations: [{nodes: [{cpeMatch: [{vulnerable: true, versionEndExcluding: "1.2.8",
      criteria: "cpe:2.3:a:linuxfoundation:runc:*:*:*:*:*:*:*:*"}]}]}]}}]}' >"$scratch/feed.json"

# timed LABEL FOLDER INPUT
timed() {
  mkdir -p "$scratch/$2"
  SANDBOX_MATRIX_CONFIG=$scratch/$2 /usr/bin/time --output "$scratch/time" --format '%e %U %S %M' \
    "$command" evidence import "$scratch/$3" >"$scratch/output"
  grep -q "^$count records read" "$scratch/output"
  awk -v label="$1" '{ printf "%-26s %6.2f s  %6.2f s CPU  %4d MB\n", label, $1, $2 + $3, $4 / 1024 }' \
    "$scratch/time"
}

echo "$count records, $(($(wc -c <"$scratch/feed.json") / 1000000)) MB as one feed, $(nproc) cores"
timed "CVE JSON 5, a file each" first records
timed "the same again" first records
timed "NVD 2.0, one envelope" second feed.json
