# shellcheck shell=bash
# shellcheck disable=SC2154 # `install` sets $here.
# e2b's and daytona's own clients, which the tests run against the stand-ins.

vendor_clients=$here/../../fixtures/standin/vendor_clients

fill_vendor_clients() { install_npm_packages "$vendor_clients" "$1"; }

step check vendor-clients "$(sha256sum <"$vendor_clients/package-lock.json")" \
  "e2b's and daytona's clients, and ESLint, from npm" fill_vendor_clients
