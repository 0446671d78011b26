#!/usr/bin/env bash
# The package works wherever it is unpacked, from a read-only prefix, with the checkout out of sight.
set -euo pipefail

work=$(mktemp -d /var/tmp/sandbox-matrix-package.XXXXXX)
trap 'rm -rf "$work"' EXIT
cpack --config build/CPackConfig.cmake -B "$work/made" -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd >/dev/null
dpkg-deb --field "$work"/made/*.deb Depends | grep -q libyaml-cpp
dpkg-deb --extract "$work"/made/*.deb "$work/unpacked"
mv "$work/unpacked/usr" "$work/another prefix"
mkdir "$work/home"

# shellcheck disable=SC2016  # The inner shell expands these.
unshare --mount bash -euc '
  mount --bind -o ro "$1" "$1"
  mount -t tmpfs none "$2"
  cd "$3"
  PATH=$1/bin:$PATH
  sandbox-matrix run -R "^(runc|bubblewrap)\.(surface.clone3|stackability.no-new-privs|cve.history)$" >log ||
    { cat log && exit 1; }
  jq -e "[.cells[] | select(.gate.outcome == \"pass\")] | length >= 5" sandbox-matrix-results/results.json
  sandbox-matrix report >log
  PATH=/nowhere SANDBOX_MATRIX_CACHE=/nowhere "$1/bin/sandbox-matrix" doctor --no-boot qemu-microvm |
    grep -F "$1/lib/sandbox-matrix/setup/install engines"
  sandbox-matrix schema product | jq -e ".properties | has(\"run\") and has(\"spec\")"
  "$1/lib/sandbox-matrix/setup/install" --no-install lab 2>log
  if grep "No such file" log; then exit 1; fi

  source "$1/share/bash-completion/completions/sandbox-matrix"
  COMP_WORDS=(sandbox-matrix do) COMP_CWORD=1 COMP_LINE="sandbox-matrix do" COMP_POINT=17
  _sandbox_matrix sandbox-matrix do sandbox-matrix
  [[ ${COMPREPLY[*]} == doctor ]]
  for command in $(_sandbox_matrix_words sandbox-matrix "" ""); do
    grep -qE "^\.B[IR]? $command\b" "$1/share/man/man1/sandbox-matrix.1" ||
      { echo "the man page lacks $command" >&2 && exit 1; }
  done
' - "$work/another prefix" "$PWD" "$work/home" >"$work/log" || { cat "$work/log" && exit 1; }
echo "the package runs relocated and read-only"
