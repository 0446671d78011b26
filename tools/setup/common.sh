# shellcheck shell=bash
# Shared by the set-up and lab scripts.

export SANDBOX_MATRIX_CACHE=${SANDBOX_MATRIX_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sandbox-matrix}
SANDBOX_MATRIX_CACHE=$(realpath -m -- "$SANDBOX_MATRIX_CACHE")

# Debian leaves the sbin folders, where runc and mke2fs live, off an ordinary user's PATH.
PATH=$PATH:/usr/sbin:/sbin

say() { printf '%s: %s\n' "${log_prefix:-setup}" "$*"; }
warn() { say "$@" >&2; }
die() {
  warn "$@"
  exit 2
}
has_command() { command -v "$1" >/dev/null; }
