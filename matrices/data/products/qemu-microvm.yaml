schema: 1
description: QEMU's microvm machine with a distribution kernel, no disk and no network
driver: microvm
class: microvm
engine: qemu
install: install the qemu-system-x86 package, or run {setup}
accelerator: auto
# One CPU model for KVM and emulation, so that both give the guest the same view.
# The guest never sets the PIC up, and now and then dies of a stray interrupt from it.
# The seccomp filter is the one that libvirt asks for.
vmm: [qemu-system-x86_64, -machine, "microvm,pic=off", -accel, "{accel}", -cpu, qemu64,
      -smp, "{cpus}", -m, "{memory}", -nodefaults, -no-user-config, -display, none, -no-reboot,
      -sandbox, "on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny",
      -chardev, "stdio,id=console,signal=off", -serial, "chardev:console",
      -kernel, "{kernel}", -initrd, "{initrd}", -append, "{cmdline}"]
