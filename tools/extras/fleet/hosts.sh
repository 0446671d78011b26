# shellcheck shell=bash
# Test hosts for the playbook. Each is an SSH server in namespaces of its own, on an overlay of the
# root file system that lies in memory, so that nothing installed there reaches this machine.
# The caller must be in a network, mount and process namespace of its own, and set `work`.
# shellcheck disable=SC2154

# Makes the dummy keys, and $work/ssh_config, with which ssh uses nothing of the caller's.
prepare_hosts() {
  ip link set lo up
  mkdir "$work/hosts"
  mount -t tmpfs none "$work/hosts"
  ssh-keygen -q -t ed25519 -N '' -f "$work/user_key"
  ssh-keygen -q -t ed25519 -N '' -f "$work/host_key"
  echo "* $(<"$work/host_key.pub")" >"$work/known_hosts"
  cat >"$work/ssh_config" <<END
IdentityFile $work/user_key
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile $work/known_hosts
END
}

# Prints where a host's files are seen from outside.
root_of() { echo "$work/hosts/$1/root"; }

# Runs inside the new host, where no link can lead out of the overlay. Root and the sudoer `tester`
# may log in with the dummy key.
furnish_host() {
  local name=$1 address=$2
  hostname "$name"
  echo "127.0.0.1 localhost $name" >/etc/hosts
  cp -r --preserve=mode,links /run/test/sshd/usr/. /usr
  chmod 4755 /usr/bin/sudo
  printf '%s required pam_permit.so\n' auth account session | tee /etc/pam.d/{sshd,sudo} >/dev/null
  grep -q ^sshd: /etc/passwd || useradd --system sshd
  useradd --create-home --shell /bin/sh tester
  echo "tester ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers
  mkdir /run/sshd
  echo "A test host {{ 6 * 7 }} <b>" >/run/test/banner
  cat >/run/test/sshd_config <<END
ListenAddress $address
HostKey /run/test/host_key
AuthorizedKeysFile /run/test/user_key.pub
AuthenticationMethods publickey
Banner /run/test/banner
UsePAM yes
Subsystem sftp internal-sftp
END
  # An empty home for root, no archive for apt to ask, and no index of manual pages to renew.
  mount -t tmpfs -o mode=700 none /root
  rm -rf /etc/apt/sources.list{,.d/*} /var/lib/man-db/auto-update
}

mount_devices() {
  local dev=$1/dev node
  mount -t tmpfs -o mode=755 none "$dev"
  for node in null zero full random urandom tty; do cp -a "/dev/$node" "$dev"; done
  mkdir -m 1777 "$dev"/{pts,shm}
  mount -t devpts -o newinstance,ptmxmode=666 none "$dev/pts"
  ln -s pts/ptmx "$dev/ptmx"
  ln -s /proc/self/fd "$dev/fd"
  ln -s fd/0 "$dev/stdin"
  ln -s fd/1 "$dev/stdout"
  ln -s fd/2 "$dev/stderr"
}

# start_host NAME ADDRESS
start_host() {
  local folder=$work/hosts/$1 root
  root=$(root_of "$1")
  mkdir -p "$folder"/{upper,work,root}
  mount -t overlay -o "lowerdir=/,upperdir=$folder/upper,workdir=$folder/work" none "$root"
  mount -t tmpfs -o mode=755 none "$root/run"
  mount -t sysfs -o ro none "$root/sys"
  mount_devices "$root"
  mkdir -m 755 "$root/run/test"
  cp -r --preserve=mode,links "$SANDBOX_MATRIX_CACHE/sshd" "$work"/{host_key,user_key.pub} "$root/run/test"
  # The kernel refuses user namespaces after chroot, but not after pivot_root.
  # shellcheck disable=SC2016 # The inner shell expands these.
  env -i PATH="$PATH" unshare --mount --pid --uts --ipc --fork --kill-child bash -euc "
    $(declare -f furnish_host)"'
    cd "$3"
    mount -t proc none proc
    pivot_root . .
    umount --lazy .
    furnish_host "$1" "$2"
    /usr/sbin/sshd -D -e -f /run/test/sshd_config &
    wait' - "$1" "$2" "$root" &>"$folder/log" &
  disown
  for _ in {1..300}; do
    grep -qs "Server listening" "$folder/log" && return
    sleep 0.1
  done
  cat "$folder/log" >&2
  return 1
}
