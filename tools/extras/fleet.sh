#!/usr/bin/env bash
# Lints the playbook, and runs it over SSH on three test hosts, of which one is down.
set -euo pipefail

# Whatever is started or mounted below ends with this script, and reaches no network.
if (($$ != 1 || $# == 0)); then
  work=$(mktemp -d /var/tmp/sandbox-matrix-fleet.XXXXXX)
  trap 'rm -rf "$work"' EXIT
  unshare --net --mount --pid --mount-proc --fork --kill-child "$0" "$work" </dev/null 2>&1 | cat
  exit
fi
work=$1

# shellcheck source=tools/setup/common.sh
source tools/setup/common.sh
# shellcheck source=tools/extras/fleet/hosts.sh
source tools/extras/fleet/hosts.sh
# shellcheck source=tools/extras/fleet/plays.sh
source tools/extras/fleet/plays.sh

prepare_hosts
prepare_controller
(cd tools/ansible && ansible-lint --offline --nocolor --strict --profile production -q fleet.yml) &
linter=$!
make_packages
start_host alpha 127.0.0.2
start_host beta 127.0.0.3
wait "$linter"
checkout=$PWD
cd "$work"

mkdir -p config/products
echo "extends: bubblewrap" >config/products/retired.yaml
cat >inventory.yml <<'END'
all:
  vars:
    ansible_user: root
    sandbox_matrix_package: first.deb
    sandbox_matrix_config: config
    sandbox_matrix_products: [bubblewrap]
    sandbox_matrix_require: [bubblewrap]
    sandbox_matrix_arguments: [-R, '\.(surface\.clone3|leakage\.uptime)$']
  hosts:
    down: {ansible_host: 127.0.0.4}
    alpha: {ansible_host: 127.0.0.2}
    beta: {ansible_host: 127.0.0.3, ansible_user: tester}
END

echo "-- a host that passes, with the checkout's playbook"
playbook=$checkout/tools/ansible/fleet.yml
play passes -i inventory.yml --limit alpha
expect_said "PASSED: of 1 host"
expect_report '.status == "passed" and [.hosts[].name] == ["alpha"] and .missing_hosts == []'
expect_report '.hosts[0].run | .required == ["bubblewrap"] and .root'
expect test -f "$(root_of alpha)/var/lib/sandbox-matrix-fleet/config/products/retired.yaml"

echo "-- three hosts, with the installed playbook: the first is down, and one has a regression"
playbook=$work/unpacked/usr/lib/sandbox-matrix/ansible/fleet.yml
mv config/products/{retired,mine}.yaml
mkdir host_vars
echo "sandbox_matrix_policy: strict" >host_vars/beta.yml
play fails -i inventory.yml -e sandbox_matrix_package=rebuilt.deb
expect_said "INCOMPLETE: of 3 hosts, 1 without results, 1 failed, 0 incomplete and 1 passed"
expect_report '[.hosts[] | .name, .status] == ["alpha", "passed", "beta", "failed"]'
expect_report '[.failures[].hosts] | unique == [["beta"]]'
expect_missing down "unreachable.*Connection refused"
expect cmp {unpacked,"$(root_of alpha)"}/usr/share/doc/sandbox-matrix/README.md
expect test "$(ls "$(root_of alpha)/var/lib/sandbox-matrix-fleet/config/products")" = mine.yaml
expect env PYTHONPATH="$SANDBOX_MATRIX_CACHE/report-python" python3 -m check_jsonschema --quiet \
  --base-uri "file://$checkout/matrices/data/schemas/fleet.json" \
  --schemafile "$checkout/matrices/data/schemas/fleet.json" "$folder/fleet.json"
status=0
"$checkout/build/sandbox-matrix" report "$folder"/hosts/*/ --exit-zero &>log || status=$?
expect test $status = 2
expect_said "NO RESULTS down"

echo "-- no host has results, though earlier ones lie on two of them and on the controller"
echo "sandbox_matrix_policy: strictest" >host_vars/alpha.yml
rm host_vars/beta.yml
# The playbook runs the suite under `timeout`, and beta's now cuts the results short.
install /dev/fd/3 "$(root_of beta)/usr/local/bin/timeout" 3<<'END'
#!/bin/sh
/usr/bin/timeout "$@" && truncate --size 900 "$SANDBOX_MATRIX_RESULTS/results.json"
END
# shellcheck disable=SC2016 # The name is to stay as it is.
odd='../../<i>$(id)'
jq -n --arg name "$odd" \
  '{all: {hosts: {($name): {ansible_host: "127.0.0.3", ansible_user: "stranger"}}}}' >odd.json
play fails -i inventory.yml -i odd.json
expect_said "INCOMPLETE: of 4 hosts, 4 without results"
expect_missing alpha "could not get results from the run.*strictest"
expect_missing beta "not valid JSON"
expect_said 'fatal: [beta]: FAILED! => {"changed": false, "msg": "it did not pass'
expect_missing "$odd" "unreachable.*A test host [{][{] 6 . 7 [}][}] <b>.*Permission denied"
expect test "$(find "$folder/hosts" -mindepth 1 -maxdepth 1 | wc -l)" = 4
expect test "$(grep -c '<i>\|<b> ' "$folder/fleet.html")" = 0

echo "-- no host is selected"
play fails -i inventory.yml --limit nobody
expect_said "no hosts to target"
play fails -i /dev/null --limit alpha
expect_said "leave no host to measure"
echo "the playbook reports on every host"
