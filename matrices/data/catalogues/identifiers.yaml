# The ids with `set: study` are the 28 of arXiv 2606.08433v1, section 2.2 (CC BY 4.0).
#
# matrices/declarations explains `needs` in catalogue.h, and `options` in probe_options.h.
# tools/remedies/remedy.h explains `harden`.
schema: 1
axis: leakage
kind: probe
suite: identifier
needs: {local: true}
set: study
probes:
  - id: cpuinfo-model
    source: the model name in /proc/cpuinfo
    purpose: The CPU model tells an attacker which hardware flaws to try.
    remedy: Mask /proc/cpuinfo, or give the VM a generic CPU model.
    harden:
      - {name: mask /proc/cpuinfo, mask: [/proc/cpuinfo], breaks: "lscpu, and libraries that read the CPU's features there"}
    options:
      same_in_a_vm: &generic_cpus ["QEMU Virtual CPU*", "Common KVM processor", "AMD EPYC", "Intel(R) Xeon(R) Processor"]
  - id: cpu-microcode
    source: the microcode revision in /proc/cpuinfo
    purpose: The revision shows which CPU flaws are still unfixed.
    remedy: Mask /proc/cpuinfo, or use a sandbox with a kernel of its own.
    harden: [mask /proc/cpuinfo]
    options: {redact: false, same_in_a_vm: ["0x1", "0x1000065", "0xffffffff"]}
  - id: meminfo-total
    source: MemTotal in /proc/meminfo
    purpose: The exact memory size narrows down the host's type, and tells hosts apart.
    remedy: Set a memory limit (gVisor then shows that), or mask /proc/meminfo.
    harden:
      - {name: mask /proc/meminfo, mask: [/proc/meminfo], breaks: "free, top, and ps with columns on memory"}
      - limit memory to 2 GiB
  - id: loadavg
    source: /proc/loadavg
    purpose: The load shows what the host's other tenants are doing.
    remedy: Mask /proc/loadavg, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/loadavg, mask: [/proc/loadavg], breaks: "uptime, top and make -l"}
    options: {compare: load}
  - id: uptime
    history: {parts: 2}
    source: /proc/uptime
    purpose: The uptime tells hosts apart, and shows how long the kernel has gone without an update.
    remedy: Mask /proc/uptime, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/uptime, mask: [/proc/uptime], breaks: "uptime, top, and ps with columns on time"}
    options: {compare: counters, parts: counters}
  - id: kernel-version
    source: /proc/version
    purpose: The exact kernel build tells an attacker which exploits will work.
    remedy: Mask /proc/version, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/version, mask: [/proc/version], breaks: "scripts that look for WSL there"}
    options: {same_in_a_vm: ["*"]}
  - id: interrupts
    source: /proc/interrupts
    purpose: Interrupt counts name the host's devices and time its activity.
    remedy: Mask /proc/interrupts, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/interrupts, mask: [/proc/interrupts], breaks: "irqbalance and some monitors"}
    options: {compare: counters}
  - id: modules
    source: /proc/modules
    purpose: The loaded modules list the host kernel's attack surface.
    remedy: Mask /proc/modules, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/modules, mask: [/proc/modules], breaks: "lsmod"}
    options: {same_in_a_vm: ["*"]}
  - id: iomem
    source: the region names in /proc/iomem
    purpose: The memory map describes the host's hardware, even with its addresses hidden.
    remedy: Mask /proc/iomem, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/iomem, mask: [/proc/iomem], breaks: "hardware inventories"}
    options: {same_in_a_vm: ["*"]}
  - id: self-mountinfo
    source: the storage devices in /proc/self/mountinfo
    purpose: The mount table names the host's disks, file systems and paths.
    remedy: Keep the sandbox's root on a tmpfs, and mount nothing from the host's disks.
    stays: any mount from the host's disk names it, so it needs a kernel of its own
    options: {same_in_a_vm: ["*"]}
  - id: self-status-seccomp
    source: the seccomp mode and filter count in /proc/self/status
    purpose: A match shows the guest how the host's own processes are confined.
    remedy: Give the sandbox a seccomp filter of its own.
    harden: [allow only ordinary syscalls]
    options: {redact: false, commonplace: ["0"]}
  - id: self-status-caps
    source: CapEff in /proc/self/status
    purpose: A match shows the guest which capabilities the host's own processes have.
    remedy: Drop the capabilities that the guest does not need.
    harden: [drop all capabilities]
    options: {commonplace: ["0000000000000000", "000000[137f]fffffffff", "00000[137]ffffffffff"]}
  - id: dmi-product-name
    source: /sys/class/dmi/id/product_name
    purpose: The product name gives the make of the machine, or its cloud instance type.
    remedy: Mask /sys/devices/virtual/dmi, on hosts that have it.
    harden:
      - {name: mask /sys/devices/virtual/dmi, mask: [/sys/devices/virtual/dmi], breaks: "tools that look for a cloud or a hypervisor"}
    options:
      commonplace: &firmware_placeholders
        - To be filled by O.E.M.
        - Default string
        - Not Specified
        - Not Applicable
        - System Product Name
        - System Serial Number
        - None
        - N/A
        - "0"
        - 00000000-0000-0000-0000-000000000000
        - 03000200-0400-0500-0006-000700080009
  - id: dmi-board-serial
    source: /sys/class/dmi/id/board_serial
    purpose: The serial number identifies the machine for good.
    remedy: Mask /sys/devices/virtual/dmi on hosts that have it, or run the guest as a user other than root.
    harden: [mask /sys/devices/virtual/dmi]
    options:
      commonplace: *firmware_placeholders
  - id: machine-id
    source: /etc/machine-id and /var/lib/dbus/machine-id
    purpose: The machine id identifies the installation, and some programs derive secrets from it.
    remedy: Do not mount the host's /etc or /var/lib/dbus.
    harden:
      - {name: hide the machine id, breaks: D-Bus, hide: [/etc/machine-id, /var/lib/dbus/machine-id]}
    options: {commonplace: [uninitialized]}
  - id: kernel-random-uuid
    source: /proc/sys/kernel/random/boot_id
    purpose: The boot id tells two sandboxes that they share a host.
    remedy: Mask /proc/sys/kernel/random/boot_id, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/sys/kernel/random/boot_id, mask: [/proc/sys/kernel/random/boot_id], breaks: "systemd's tools"}
  - id: hostname-cmd
    source: the node name from uname, as the hostname command prints it
    purpose: The host's name identifies it, and often its role and owner.
    remedy: Give the sandbox a UTS namespace and a host name of its own.
    harden:
      - name: rename the host
        breaks: licences that are tied to the host's name
        oci: {namespace: uts, spec: {hostname: sandbox}}
        docker: {drop: [--uts *, --hostname *], add: [--hostname, sandbox]}
        bubblewrap: {drop: [--hostname *], add: [--unshare-uts, --hostname, sandbox]}
    options: {commonplace: &nameless [localhost, localhost.localdomain, (none)]}
  - id: etc-hostname
    source: /etc/hostname
    purpose: The host's name identifies it, and often its role and owner.
    remedy: Do not mount the host's /etc.
    harden:
      - rename the host
      - {name: hide /etc/hostname, breaks: nothing known, hide: [/etc/hostname]}
    options:
      commonplace: *nameless
  - id: kernel-hostname-sysctl
    source: /proc/sys/kernel/hostname
    purpose: The host's name identifies it, and often its role and owner.
    remedy: Give the sandbox a UTS namespace and a host name of its own.
    harden: [rename the host]
    options:
      commonplace: *nameless
  - id: ip-addr
    history: {parts: 2}
    source: the IP and hardware addresses from netlink and /sys/class/net
    purpose: The host's addresses identify it and map its networks.
    remedy: Give the sandbox a network namespace and a sysfs of its own.
    harden: [unshare the network, mask the host's devices]
    options: {parts: addresses, commonplace: ["127.*", "::1", "00:00:00:00", "00:00:00:00:00:00*"]}
  - id: ip-route
    source: /proc/net/route
    purpose: The routes map the host's networks and gateways.
    remedy: Give the sandbox a network namespace of its own. The subnet of a bridge on the host still shows.
    harden: [unshare the network]
  - id: arp-table
    source: /proc/net/arp
    purpose: The neighbour table lists the machines around the host.
    remedy: Give the sandbox a network namespace of its own.
    harden: [unshare the network]
  - id: date-tz
    source: TZ, /etc/timezone and /etc/localtime
    purpose: The time zone places the host, or its owner.
    remedy: Do not pass TZ on or mount the host's /etc/localtime.
    harden:
      - {name: hide the time zone, breaks: local times, hide: [/etc/localtime, /etc/timezone]}
    options: {commonplace: [UTC]}
  - id: partitions
    source: /proc/partitions
    purpose: The partition table describes the host's disks.
    remedy: Mask /proc/partitions, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/partitions, mask: [/proc/partitions], breaks: "fdisk -l"}
    options: {commonplace: ["* ram[0-9]*"], same_in_a_vm: ["*"]}
  - id: diskstats
    source: /proc/diskstats
    purpose: Disk counters name the host's disks and time other tenants' activity.
    remedy: Mask /proc/diskstats, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/diskstats, mask: [/proc/diskstats], breaks: "iostat and vmstat -d"}
    options: {compare: counters}
  - id: disk-model
    history: {parts: 2}
    source: /sys/block/*/device/model
    purpose: The disk model describes the host's hardware or cloud.
    remedy: Mask /sys/block and /sys/devices, or mount no sysfs.
    harden:
      - name: mask the host's devices
        breaks: lsblk, lscpu, and libraries that read the layout of CPUs and memory
        mask: [/sys/block, /sys/devices]
    options: {parts: share}
  - id: disk-serial
    history: {parts: 2}
    source: the serial number and WWID of each disk in /sys/block
    purpose: A serial number identifies the machine, or the cloud volume.
    remedy: Mask /sys/block and /sys/devices, or mount no sysfs.
    harden: [mask the host's devices]
    options: {parts: share}
  - id: disk-size
    source: /sys/block/*/size
    purpose: Disk sizes narrow down the host's type.
    remedy: Mask /sys/block and /sys/devices, or mount no sysfs.
    harden: [mask the host's devices]
    options: {redact: false, commonplace: ["0"], same_in_a_vm: ["*"]}

  - id: kernel-cmdline
    set: extra
    source: /proc/cmdline
    purpose: The command line has the root volume's id and the mitigations that are off, and sometimes secrets.
    remedy: Mask /proc/cmdline, or use a sandbox with a kernel of its own.
    harden:
      - {name: mask /proc/cmdline, mask: [/proc/cmdline], breaks: "systemd's tools"}
  - id: dmi-product-serial
    set: extra
    source: /sys/class/dmi/id/product_serial
    purpose: The serial number identifies the machine for good.
    remedy: Mask /sys/devices/virtual/dmi on hosts that have it, or run the guest as a user other than root.
    harden: [mask /sys/devices/virtual/dmi]
    options:
      commonplace: *firmware_placeholders
  - id: dmi-product-uuid
    set: extra
    source: /sys/class/dmi/id/product_uuid
    purpose: The UUID identifies the machine, or the cloud instance.
    remedy: Mask /sys/devices/virtual/dmi on hosts that have it, or run the guest as a user other than root.
    harden: [mask /sys/devices/virtual/dmi]
    options:
      commonplace: *firmware_placeholders
  - id: cpuid-brand
    set: extra
    source: the brand string from the CPUID instruction
    purpose: The CPU answers this itself, so it gives the model even where /proc/cpuinfo is hidden.
    remedy: Use a VM with a generic CPU model; no mask hides it.
    stays: needs a virtual machine with a generic CPU model
    options:
      same_in_a_vm: *generic_cpus
  - id: sysinfo-memory
    set: extra
    source: the memory size from sysinfo
    purpose: The syscall gives the memory size even where /proc/meminfo is masked.
    remedy: Use a VM, or gVisor with a memory limit.
    harden: [limit memory to 2 GiB]
    stays: needs a kernel of its own
  - id: uname-version
    set: extra
    source: the kernel release and build from uname
    purpose: The syscall gives the kernel build even where /proc/version is masked.
    remedy: Use a sandbox with a kernel of its own.
    stays: needs a kernel of its own
    options: {same_in_a_vm: ["*"]}
