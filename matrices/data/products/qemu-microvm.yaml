schema: 1
description: QEMU's microvm machine with a distribution kernel, no disk and no network
driver: microvm
class: microvm
engine: qemu
install: install the qemu-system-x86 package, or run {setup}
accelerator: auto
# These halve an emulated boot. They leave out the ciphers' self-tests, a rewriting of the kernel's
# code for one CPU, and the tidying of names that only a tracer reads.
kernel_arguments: [cryptomgr.notests, noreplace-smp=1,
                   "initcall_blacklist=ftrace_check_for_weak_functions,trace_eval_init"]
# One CPU model for KVM and emulation, so that both give the guest the same view.
# The guest never sets the PIC up, and now and then dies of a stray interrupt from it.
# The seccomp filter is the one that libvirt asks for.
vmm: [qemu-system-x86_64, -machine, "microvm,pic=off", -accel, "{accel}", -cpu, qemu64,
      -smp, "{cpus}", -m, "{memory}", -nodefaults, -no-user-config, -display, none, -no-reboot,
      -sandbox, "on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny",
      -chardev, "stdio,id=console,signal=off", -serial, "chardev:console",
      -kernel, "{kernel}", -initrd, "{initrd}", -append, "{cmdline}"]
