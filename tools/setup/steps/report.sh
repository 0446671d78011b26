# shellcheck shell=bash
# shellcheck disable=SC2154 # `here` belongs to `install`.
# What tools/extras/report.sh lints and drives the reports with.

report_checks=$here/../extras/reports
check_jsonschema=check-jsonschema==0.40.0

fill_report_node() { install_npm_packages "$report_checks" "$1"; }

fill_report_python() {
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --disable-pip-version-check \
    --only-binary :all: --target "$1" "$check_jsonschema"
}

step check report-node "$(sha256sum <"$report_checks/package-lock.json")" \
  "Biome, Playwright and axe from npm" fill_report_node
step check report-python "$check_jsonschema $(python3 --version 2>/dev/null)" \
  "$check_jsonschema from PyPI" fill_report_python
