#!/usr/bin/env bash
# Follows docs/tutorial.md, as root and as an ordinary user. In its console blocks, each line after
# "$ " is run and must exit with 0, unless "echo $?" follows. Each other line must be in its output.
set -euo pipefail

squeeze() { tr -s ' \n' ' '; }

# follow OUTPUT_FILE: reads the blocks' lines, and runs the commands in this shell.
follow() {
  local line typed='' status=0
  while IFS= read -r line; do
    if [[ $line == '$ echo $?' ]]; then
      echo "$status" >"$1"
      status=0
    elif [[ $line == '$ '* ]]; then
      ((status == 0)) || break
      typed=${line#'$ '}
      eval "$typed" </dev/null &>"$1" || status=$?
    elif [[ $line != ... && $(squeeze <"$1") != *"$(printf %s "$line" | squeeze)"* ]]; then
      cat "$1"
      echo "$typed: its output lacks: $line"
      return 1
    fi
  done
  if ((status != 0)) || [[ -z $typed ]]; then
    cat "$1"
    echo "${typed:-the tutorial has no command}: exited with $status"
    return 1
  fi
}

work=$(mktemp -d /var/tmp/sandbox-matrix-tutorial.XXXXXX)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
awk '/^```/ { inside = ($0 == "```console"); next } inside' docs/tutorial.md >"$work/steps"

# The checkout may be closed to that user, so each gets a copy of the build.
for user in root nobody; do
  home=$work/$user
  mkdir -p "$home/build"
  cp -rL build/sandbox-matrix* build/data "$home/build"
  chown -R "$user" "$home"
  setpriv --reuid "$user" --regid "$(id -g "$user")" --clear-groups \
    env -i -C "$home" HOME="$home" PATH=/usr/bin:/bin SANDBOX_MATRIX_STATE="$home/state" \
    bash -c "$(declare -f squeeze follow); follow output" <"$work/steps" >&2
  echo "the tutorial's $(grep -c '^\$ ' "$work/steps") commands work as $user"
done
