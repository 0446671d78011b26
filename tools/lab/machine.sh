# shellcheck shell=bash
# shellcheck disable=SC2154 # The options are set by `run`.
# The lab host's emulated hardware, and its lifetime.

# shellcheck source=tools/lab/guest/planted.env
source "$here/guest/planted.env"

boot_seconds=300
machine_pid=

# None of this is under test, and all of it is slow to emulate.
slow_features=la57=off,erms=off
kernel_tuning="mitigations=off norandmaps init_on_alloc=0 cryptomgr.notests"
# A busy host would fail the kernel's checks of its timers.
kernel_tuning+=" no_timer_check tsc=reliable nowatchdog"
# It would also misjudge the rate of the TSC, which is the host's, by so much that every deadline
# passed at once. The CPU's present speed, kept within the usual range of TSCs, is near enough.
kernel_tuning+=" tsc_early_khz=$(awk '/^cpu MHz/ { mhz = $4; exit }
  END { printf "%d", 1000 * (mhz < 2000 ? 2000 : mhz > 4000 ? 4000 : mhz) }' /proc/cpuinfo)"

# QEMU reads a doubled comma as a literal one.
escaped() { printf %s "${1//,/,,}"; }

# share TAG FOLDER on|off, the last being whether it is read-only.
share() {
  hardware+=(-fsdev "local,id=$1,path=$(escaped "$2"),security_model=none,multidevs=remap,readonly=$3"
    -device "virtio-9p-pci,fsdev=$1,mount_tag=$1")
}

# Always emulated: the emulator's own SVM gives a working /dev/kvm on any host, and the same one.
describe_hardware() {
  local index
  hardware=(
    -machine q35 -accel "tcg,tb-size=1024" -smp "$cpus" -m "$memory"
    -cpu "max,$slow_features,model-id=$PLANTED_CPU_MODEL,ucode-rev=$PLANTED_MICROCODE"
    -nodefaults -no-user-config -nic none -display none -no-reboot
    -sandbox "on,obsolete=deny,elevateprivileges=deny,spawn=deny"
    -smbios "type=1,product=$PLANTED_PRODUCT_NAME,serial=$PLANTED_PRODUCT_SERIAL"
    -smbios "type=1,uuid=$PLANTED_PRODUCT_UUID" -smbios "type=2,serial=$PLANTED_BOARD_SERIAL"
    -drive "if=none,id=root,format=raw,cache=unsafe,file=$(escaped "$work/root.img")"
    -device "virtio-blk-pci,drive=root,serial=$PLANTED_ROOT_SERIAL"
    # In QEMU only a SCSI disk takes a model, and only NVMe shows a serial beside its model.
    -blockdev "null-co,node-name=scsi,size=$((1237 << 20)),read-zeroes=on" -device virtio-scsi-pci
    -device "scsi-hd,drive=scsi,product=$PLANTED_DISK_MODEL"
    -blockdev "null-co,node-name=nvme,size=$((2741 << 20)),read-zeroes=on"
    -device "nvme,drive=nvme,serial=$PLANTED_DISK_SERIAL"
    -device virtio-rng-pci
    -serial "file:$work/console.log" -chardev "stdio,id=progress,signal=off" -serial chardev:progress
    -kernel "$SANDBOX_MATRIX_CACHE/$kernel_folder/vmlinuz" -initrd "$work/initramfs"
    -append "console=ttyS0 quiet oops=panic panic=-1 $kernel_tuning security=$lsm $PLANTED_KERNEL_ARGUMENT"
  )
  share usr /usr on
  share cache "$SANDBOX_MATRIX_CACHE" on
  share out "$work/out" off
  for index in "${!shares[@]}"; do share "share$index" "${shares[index]}" on; done
}

stop_machine() {
  [[ -n $machine_pid ]] || return 0
  kill -KILL "$machine_pid" 2>/dev/null || true
  wait "$machine_pid" 2>/dev/null || true
  machine_pid=
}

fail_with_console() {
  stop_machine
  if [[ -s $work/console.log ]]; then
    warn "the end of its console:"
    tail -n 25 "$work/console.log" | tr -cd '[:print:]\n' >&2
  fi
  die "$1"
}

# Returns when the machine has powered off. It dies with this script, even after kill -9.
run_machine() {
  local started=$SECONDS
  describe_hardware
  setpriv --pdeathsig KILL qemu-system-x86_64 "${hardware[@]}" </dev/null \
    > >(exec cat) &
  machine_pid=$!
  while kill -0 "$machine_pid" 2>/dev/null; do
    if ((SECONDS - started >= timeout)); then
      fail_with_console "the run did not finish within $timeout s (see --timeout)"
    elif ((SECONDS - started >= boot_seconds)) && [[ ! -e $work/out/booted ]]; then
      fail_with_console "the machine did not boot within $boot_seconds s"
    fi
    sleep 0.25
  done
  wait "$machine_pid" || fail_with_console "QEMU failed with status $?"
  machine_pid=
}
