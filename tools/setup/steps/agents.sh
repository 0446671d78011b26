# shellcheck shell=bash
# shellcheck disable=SC2154 # `install` sets $here.
# The sandboxes of coding agents, which the tests measure.

agents=$here/../scenarios/agents

fill_agents() { install_npm_packages "$agents" "$1"; }

step check agents "$(sha256sum <"$agents/package-lock.json")" \
  "sandbox-runtime and Codex, from npm" fill_agents
