# shellcheck shell=bash
# shellcheck disable=SC2154 # `floor` sets $work and $probe.
# The default products' boots and execs without the suite. `run_bare_<product> COPY EXECS` boots one
# sandbox and runs the probe in it with each line of the file EXECS.

prepare_bare() {
  mkdir -p "$work"/bundle/rootfs/{proc,dev,sys,tmp}
  cp "$probe" "$work/bundle/rootfs/probe"
  runc spec --bundle "$work"
  jq '.process.args = ["/probe", "idle"] | .process.terminal = false |
    .mounts += [{destination: "/tmp", type: "tmpfs", source: "tmpfs"}]' \
    "$work/config.json" >"$work/bundle/config.json"
  (cd "$work/bundle/rootfs" && find . | cpio --quiet --create --format=newc) >"$work/initramfs"
}

# Not timed: runsc waits for the host's init to reap the sandbox, which would flatter the ratio.
delete_bare() {
  local runtime container
  for runtime in runc runsc; do
    for container in $("$runtime" --root "$work/$runtime" list --quiet 2>/dev/null); do
      "$runtime" --root "$work/$runtime" delete --force "$container" &>/dev/null || true
    done
  done
}

# run_bare_oci COPY EXECS RUNTIME [FLAG...]
run_bare_oci() {
  local name=sm-bench-$$-$3-$1 runtime=("$3" --root "$work/$3" "${@:4}")
  # runsc takes ownership of its standard input, so that is a pipe.
  true | "${runtime[@]}" run --detach --bundle "$work/bundle" "$name" &&
    true | xargs -a "$2" -L 1 "${runtime[@]}" exec "$name" /probe
}

run_bare_runc() { run_bare_oci "$@" runc; }
run_bare_gvisor() { run_bare_oci "$@" runsc --network=none; }

run_bare_bubblewrap() {
  xargs -a "$2" -L 1 bwrap --unshare-all --die-with-parent --new-session --proc /proc --dev /dev \
    --tmpfs /tmp --ro-bind "$probe" /probe /probe
}

# Reads the VM's console up to a message with this text; see guest_probes/wire/console.h.
await_console() {
  local line
  while read -r -t 60 line <&"${vm[0]}"; do
    [[ $line != *$1* ]] || return 0
  done
  return 1
}

run_bare_qemu-microvm() {
  local command id status=0
  local arguments=(console=ttyS0 loglevel=1 panic=-1 reboot=t tsc_early_khz=2000000 no_timer_check
    cryptomgr.notests noreplace-smp=1 "initcall_blacklist=ftrace_check_for_weak_functions,trace_eval_init")
  coproc vm {
    exec setpriv --pdeathsig KILL qemu-system-x86_64 -machine microvm,pic=off -accel tcg \
      -cpu qemu64 -smp 1 -m 232 -nodefaults -no-user-config -display none -no-reboot \
      -sandbox on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny \
      -chardev stdio,id=console,signal=off -serial chardev:console \
      -kernel "$SANDBOX_MATRIX_CACHE/guest-kernel/vmlinux" -initrd "$work/initramfs" \
      -append "${arguments[*]} rdinit=/probe -- init"
  }
  await_console type=ready || status=1
  while ((status == 0)) && read -r command id; do
    printf '\nsandbox-matrix-probe 1\t0=%s\t1=%s\tid=1\ttype=exec\tend\t\n' "$command" "$id" >&"${vm[1]}"
    await_console $'status=0\ttype=exited' || status=1
  done <"$2"
  kill "$vm_PID"
  return $status
}
