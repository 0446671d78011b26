# Bash completion for sandbox-matrix. It asks the command, so it follows the declarations.
# shellcheck shell=bash

_sandbox_matrix_words() {
  local program=$1 current=$2 previous=$3
  local command=${COMP_WORDS[1]}
  if ((COMP_CWORD == 1)) || [[ $command == evidence && $COMP_CWORD == 2 ]]; then
    "$program" "${COMP_WORDS[@]:1:COMP_CWORD-1}" --help | sed -n '/^Subcommands:/,$s/^  \([a-z][a-z-]*\) .*/\1/p'
  elif [[ $command == try && " ${COMP_WORDS[*]:1:COMP_CWORD-1} " == *" -- "* ]]; then
    [[ $previous != -- ]] || compgen -c -- "$current"
  elif [[ $command == try && $previous == --class ]]; then
    printf '%s\n' container userspace-kernel microvm
  elif [[ $command == run && $previous == -R || $command == accept && $current != -* || $previous == --keep ]]; then
    "$program" list cells | cut -d ' ' -f 1
  elif [[ $command == run && $previous == -L ]]; then
    printf '%s\n' product axis class kind
  elif [[ $command == run && $current == -* ]]; then
    printf '%s\n' -R -E -L -j --output-on-failure --output-junit --rerun-failed --repeat --schedule-random
  elif [[ $current == -* ]]; then
    "$program" "$command" --help | grep -v '^  sandbox-matrix ' | grep -oE -- '--[a-z][a-z-]+'
  elif [[ $command == doctor || $command == run || $command == harden && $previous != --export ]]; then
    "$program" list products | sed -n 's/^\([^ ][^ ]*\) .*/\1/p'
  elif [[ $command == list ]]; then
    printf '%s\n' cells products probes
  fi
}

_sandbox_matrix() {
  local words
  # Bash splits a label at its colon.
  if [[ ${COMP_LINE:0:COMP_POINT} =~ -L\ +(product|axis|class|kind):[a-z0-9-]*$ ]]; then
    words=$("$1" list cells 2>/dev/null | grep -oE " ${BASH_REMATCH[1]}:[^ ]+" | cut -d : -f 2 | sort -u)
  else
    words=$(_sandbox_matrix_words "$@" 2>/dev/null)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "${2#:}")
}

complete -o default -F _sandbox_matrix sandbox-matrix
