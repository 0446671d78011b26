# shellcheck shell=bash
# Runs the playbook as an operator would, and asserts on what it leaves. The caller sets `work`
# and `playbook`.
# shellcheck disable=SC2154

# Ansible uses none of the caller's settings, and writes only into $work.
prepare_controller() {
  unset "${!ANSIBLE_@}"
  export HOME=$work LC_ALL=C.UTF-8 ANSIBLE_CONFIG=$work/ansible.cfg ANSIBLE_HOME=$work/.ansible
  export XDG_CACHE_HOME=$work/.cache
  cat >"$ANSIBLE_CONFIG" <<END
[ssh_connection]
ssh_args = -F $work/ssh_config -o ControlMaster=auto -o ControlPersist=60s
pipelining = true
END
}

# Makes first.deb, and rebuilt.deb of the same version and size, whose files stay in `unpacked`.
make_packages() {
  cpack --config build/CPackConfig.cmake -B "$work/made" -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd >/dev/null
  mv "$work"/made/*.deb "$work/first.deb"
  dpkg-deb --raw-extract "$work/first.deb" "$work/unpacked"
  sed -i '1s/./!/' "$work/unpacked/usr/share/doc/sandbox-matrix/README.md"
  dpkg-deb -Zzstd -z1 --build "$work/unpacked" "$work/rebuilt.deb" >/dev/null
}

expect() {
  "$@" && return
  cat "$work/log"
  echo "expected: $*"
  exit 1
}

# play passes|fails ARGUMENT...: sets `folder` to that of the report, as the playbook prints it.
play() {
  local outcome=passes
  ansible-playbook "$playbook" "${@:2}" &>"$work/log" || outcome=fails
  expect test "$outcome" = "$1"
  folder=$(sed -n 's|^ *"\(.*\)/fleet.html",$|\1|p' "$work/log")
}

expect_said() { expect grep -qF "$1" "$work/log"; }

# expect_report [JQ_OPTION...] CONDITION
expect_report() { expect test "$(jq "$@" "$folder/fleet.json")" = true; }

# expect_missing HOST CAUSE_PATTERN
expect_missing() {
  # shellcheck disable=SC2016 # These are jq's variables.
  expect_report --arg name "$1" --arg cause "$2" \
    '.status == "incomplete" and any(.missing_hosts[]; .name == $name and (.cause | test($cause)))'
  expect grep -q "NO RESULTS" "$folder/fleet.md"
  expect grep -q "NO RESULTS" "$folder/fleet.html"
}
