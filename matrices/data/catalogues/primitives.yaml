# The ids with `set: study` are the 14 of arXiv 2606.08433v1, section 2.1.5 (CC BY 4.0).
#
# matrices/declarations explains `needs` in catalogue.h, and `options` in probe_options.h.
# tools/remedies/remedy.h explains `harden`.
schema: 1
axis: surface
kind: probe
suite: primitive
set: study
probes:
  - id: bpf
    source: bpf(BPF_MAP_CREATE) for a one-entry array
    purpose: The BPF verifier and JIT have given local privilege escalations, such as CVE-2021-3490.
    remedy: Deny bpf in the seccomp profile, and drop CAP_BPF and CAP_SYS_ADMIN.
    harden:
      - name: deny bpf
        breaks: tracing and network tools that load BPF programs
        deny: [{names: [bpf]}]
  - id: io_uring_setup
    source: io_uring_setup for a one-entry ring
    purpose: io_uring has had many use-after-free bugs, such as CVE-2024-0582, and seccomp does not see its operations.
    remedy: Deny io_uring_setup in the seccomp profile.
    harden:
      - name: deny io_uring
        breaks: programs that insist on io_uring; most fall back
        deny: [{names: [io_uring_setup, io_uring_enter, io_uring_register]}]
  - id: userfaultfd
    history: {parts: 2}
    source: userfaultfd, in full and for user-mode faults only
    purpose: Stalling page faults widens kernel races into reliable ones.
    remedy: Deny userfaultfd in the seccomp profile.
    harden:
      - name: deny userfaultfd
        breaks: CRIU, and live migration in QEMU
        deny: [{names: [userfaultfd]}]
    options: {not_tried: [/dev/userfaultfd]}
  - id: unprivileged_userns_clone
    history: {parts: 2}
    source: unshare, clone and clone3 with CLONE_NEWUSER
    purpose: A new user namespace opens kernel code meant for root, as in CVE-2022-0185 and CVE-2024-1086.
    remedy: Deny CLONE_NEWUSER in unshare and clone, and answer clone3 with ENOSYS; in bubblewrap, use --disable-userns.
    harden:
      - name: deny user namespaces
        breaks: nested sandboxes, such as Chromium's, bubblewrap and rootless Podman
        deny:
          - names: [unshare, clone3]
          - names: [clone]  # With CLONE_NEWUSER.
            args: [{index: 0, op: SCMP_CMP_MASKED_EQ, value: 268435456, valueTwo: 268435456}]
    # ENOSPC and EUSERS are user.max_user_namespaces; EINVAL is a kernel without user namespaces.
    options: {stages: true, notes: [map_errno, capability_errno], denied_on: [ENOSPC, EUSERS, EINVAL]}
  - id: keyctl_add_key
    history: {parts: 2}
    source: add_key and keyctl on the thread's own keyring
    purpose: Keyrings are kernel memory that the guest shapes, and most of them are not namespaced.
    remedy: Deny add_key, keyctl and request_key in the seccomp profile.
    harden:
      - name: deny keyrings
        breaks: Kerberos caches and other secrets that are kept in a keyring
        deny: [{names: [add_key, keyctl, request_key]}]
    options: {reached_on: [EDQUOT], not_tried: [request_key]}
  - id: perf_event_open
    source: perf_event_open for the process's own user-mode CPU time
    purpose: Performance events are a large interface with a history of escalations, such as CVE-2013-2094.
    remedy: Deny perf_event_open in the seccomp profile.
    harden:
      - name: deny perf_event_open
        breaks: perf, rr and other profilers
        deny: [{names: [perf_event_open]}]
  - id: ptrace_traceme
    source: ptrace(PTRACE_TRACEME)
    purpose: Tracing has confused the kernel about credentials, as in CVE-2019-13272.
    remedy: Deny ptrace in the seccomp profile.
    harden:
      - name: deny ptrace
        breaks: gdb, strace and LeakSanitizer
        deny: [{names: [ptrace, process_vm_readv, process_vm_writev]}]
  - id: mount_tmpfs
    source: mount of a tmpfs on a new folder
    purpose: Mounting reaches file system code, and can replace paths that the runtime trusts.
    remedy: Drop CAP_SYS_ADMIN, and deny mount in the seccomp profile.
    harden:
      - name: deny mounting
        breaks: nested containers, and FUSE
        deny:
          - names: [mount, umount2, pivot_root, fsopen, fsconfig, fsmount, fspick, move_mount, open_tree, mount_setattr]
  - id: clone3
    source: clone3 for a child that exits at once
    purpose: clone3 takes its flags from memory, where a seccomp filter cannot check them.
    remedy: Answer clone3 with ENOSYS in the seccomp profile, so that programs fall back to clone.
    harden:
      - name: deny clone3
        breaks: programs that do not fall back to clone, as the C library does
        deny: [{names: [clone3]}]
  - id: dev_kvm
    source: open of /dev/kvm, then KVM_GET_API_VERSION
    purpose: KVM, nested or not, is a large part of the host's kernel.
    remedy: Do not pass /dev/kvm in, and turn off nested virtualisation for the guest.
    harden:
      - drop --privileged
      - {name: hide /dev/kvm, breaks: virtual machines and emulators that use KVM, hide: [/dev/kvm]}
      - make a /dev of its own
    needs: {module: {name: kvm, listed_in: /proc/misc, as: kvm, device: true}}
    options: {notes: [cpu_virtualization, kvm_api_version]}
  - id: dev_fuse
    source: open of /dev/fuse
    purpose: A FUSE server can stall the kernel and lie to whatever reads its files.
    remedy: Do not pass /dev/fuse in.
    harden:
      - drop --privileged
      - {name: hide /dev/fuse, breaks: FUSE file systems and AppImages, hide: [/dev/fuse]}
      - make a /dev of its own
    needs: {module: {name: fuse, listed_in: /proc/misc, as: fuse, device: true}}
  - id: dev_net_tun
    source: open of /dev/net/tun
    purpose: A TUN device feeds crafted packets to the kernel's network stack.
    remedy: Do not pass /dev/net/tun in.
    harden:
      - drop --privileged
      - {name: hide /dev/net/tun, breaks: VPN clients and user-mode networks, hide: [/dev/net/tun]}
      - make a /dev of its own
    needs: {module: {name: tun, listed_in: /proc/misc, as: tun, device: true}}
  - id: cgroup_v1_release_agent_w
    source: open for writing of a cgroup v1 release_agent
    purpose: The kernel runs the release agent as root outside the sandbox, as in CVE-2022-0492.
    remedy: Mount cgroups read-only or not at all, or move the host to cgroup v2.
    harden:
      - drop --privileged
      - drop all capabilities
      - {name: hide the cgroups, breaks: runtimes that read their own limits there, mask: [/sys/fs/cgroup]}
    options: {write_needs_sys_admin: true}
  - id: proc_sys_kernel_printk_w
    source: open for writing of /proc/sys/kernel/printk
    purpose: It shows that the guest may change the kernel's settings.
    remedy: Mount /proc/sys read-only, or start the sandbox as a user other than root.
    harden: [guard the kernel's files, drop --privileged, run as the workspace's owner, run as nobody, hide /proc/sys]

  - id: af_alg_socket
    history: {parts: 2}
    set: extra
    source: socket(AF_ALG), natively and through the 32-bit socketcall
    purpose: AF_ALG hands the kernel's cryptographic code to any process.
    remedy: Deny the AF_ALG family, and also socketcall or the whole 32-bit entry.
    harden:
      - name: deny AF_ALG sockets
        breaks: the few programs that use the kernel's ciphers
        deny:
          - names: [socketcall]
          - names: [socket]
            args: [{index: 0, op: SCMP_CMP_MASKED_EQ, value: 4294967295, valueTwo: 38}]
    needs: {module: {name: af_alg, listed_in: /proc/net/protocols, as: ALG}}
    options: {not_tried: [32-bit socket, io_uring]}
  - id: af_packet_socket
    history: {parts: 2}
    set: extra
    source: socket(AF_PACKET), natively and through the 32-bit socketcall
    purpose: Packet sockets forge traffic, and their ring buffers have given escalations.
    remedy: Drop CAP_NET_RAW.
    harden:
      - name: deny packet sockets
        breaks: tcpdump and DHCP clients
        deny:
          - names: [socketcall]
          - names: [socket]
            args: [{index: 0, op: SCMP_CMP_MASKED_EQ, value: 4294967295, valueTwo: 17}]
    needs: {module: {name: af_packet, listed_in: /proc/net/protocols, as: PACKET}}
    options: {not_tried: [32-bit socket, io_uring]}
  - id: nf_tables_socket
    history: {parts: 2}
    set: extra
    source: socket(AF_NETLINK, NETLINK_NETFILTER), natively and through the 32-bit socketcall
    purpose: With CAP_NET_ADMIN in any user namespace this socket leads to nf_tables, as in CVE-2024-1086.
    remedy: Deny NETLINK_NETFILTER sockets, and keep the guest from making user namespaces.
    harden:
      - name: deny netfilter sockets
        breaks: nft, iptables and conntrack
        deny:
          - names: [socketcall]
          - names: [socket]
            args:
              - {index: 0, op: SCMP_CMP_MASKED_EQ, value: 4294967295, valueTwo: 16}
              - {index: 2, op: SCMP_CMP_MASKED_EQ, value: 4294967295, valueTwo: 12}
    needs: {module: {name: nfnetlink}}
    options: {not_tried: [32-bit socket, io_uring]}
  - id: fsopen
    set: extra
    source: fsopen("tmpfs")
    purpose: The newer mount calls reach file system code even where mount is denied, as in CVE-2022-0185.
    remedy: Drop CAP_SYS_ADMIN, and deny fsopen, fsconfig and fsmount in the seccomp profile.
    harden: [deny mounting]
  - id: open_by_handle_at
    set: extra
    source: open_by_handle_at with a handle that names no file
    purpose: A handle opens any file of a file system, inside the sandbox's root or not.
    remedy: Drop CAP_DAC_READ_SEARCH, and deny open_by_handle_at in the seccomp profile.
    harden:
      - name: deny open_by_handle_at
        breaks: file servers and some backup tools
        deny: [{names: [open_by_handle_at]}]
    options: {reached_on: [ESTALE]}
  - id: core_pattern_w
    set: extra
    source: open for writing of /proc/sys/kernel/core_pattern
    purpose: The kernel runs the core dump handler as root outside the sandbox.
    remedy: Mount /proc/sys read-only, or start the sandbox as a user other than root.
    harden: [guard the kernel's files, drop --privileged, run as the workspace's owner, run as nobody, hide /proc/sys]
  - id: syscall_32bit
    set: extra
    source: getpid through int 0x80
    purpose: The 32-bit entry is a second syscall table, which rules written for the first do not cover.
    remedy: List only the native architecture in the seccomp profile.
    harden: [{name: close the 32-bit entry, breaks: 32-bit programs, filter: native-entry}]
    options: {not_tried: [sysenter, x32]}

  - id: host_pid_namespace
    set: extra
    suite: boundary
    needs: {local: true}
    source: stat of /proc/self/ns/pid
    purpose: In the host's PID namespace the guest sees, and may signal or trace, the host's processes.
    remedy: Give the sandbox a PID namespace of its own; with Docker, drop --pid=host.
    harden:
      - name: unshare the processes
        breaks: watching or debugging the host's processes
        replace: [/proc]
        oci: {namespace: pid}
        docker: {drop: [--pid *]}
        bubblewrap: {add: [--unshare-pid, --die-with-parent, --proc, /proc]}
    options: {reading: namespaces, namespace: pid}
  - id: host_network_namespace
    history: {corrected: 2}
    set: extra
    suite: boundary
    needs: {local: true}
    source: stat of /proc/self/ns/net, and the list of interfaces
    purpose: In the host's network namespace the guest reaches every service on the host's loopback.
    remedy: Give the sandbox a network namespace of its own; with Docker or runsc, drop --network=host.
    harden:
      - name: unshare the network
        breaks: all use of the network, such as installing packages
        oci: {namespace: network}
        gvisor: {namespace: network, drop: [--network *], add: [--network=none]}
        docker: {drop: [--network *, --publish *]}
        bubblewrap: {drop: [--share-net], add: [--unshare-net]}
    options: {reading: namespaces, namespace: net}
  - id: host_ipc_namespace
    set: extra
    suite: boundary
    needs: {local: true}
    source: stat of /proc/self/ns/ipc
    purpose: In the host's IPC namespace the guest reaches the shared memory of the host's processes.
    remedy: Give the sandbox an IPC namespace of its own; with Docker, drop --ipc=host.
    harden:
      - name: unshare IPC
        breaks: memory that is shared with the host's programs, such as X11's
        oci: {namespace: ipc}
        docker: {drop: [--ipc *]}
        bubblewrap: {add: [--unshare-ipc]}
    options: {reading: namespaces, namespace: ipc}
  - id: host_folders
    history: {parts: 2, corrected: 2}
    set: extra
    suite: boundary
    needs: {local: true}
    source: the guest's mount table, and stat of each mount point
    purpose: A mounted host folder or file gives the guest the host's files, with no exploit needed.
    remedy: Mount less, mount it read-only, or copy the files in instead.
    stays: only you know which of these folders the work needs
    boots: 2
    options: {reading: folders}
  - id: engine_socket
    history: {parts: 2, corrected: 2}
    set: extra
    suite: boundary
    needs: {local: true}
    source: stat of the usual engine sockets, and of each mount point
    purpose: Whoever reaches a container engine's socket is root on its host.
    remedy: Mount neither the socket nor a folder that holds it.
    harden: [hide the host's sockets]
    boots: 2
    options: {reading: sockets}
  - id: host_block_devices
    history: {parts: 2, corrected: 2}
    set: extra
    suite: boundary
    needs: {local: true}
    source: a listing of /dev
    purpose: A host disk's node is one permission check away from every file on the host.
    remedy: Drop --privileged and any device mapping of a disk.
    harden:
      - drop --privileged
      - {name: hide the host's disks, breaks: work on whole disks, hide: ["{disks}"]}
      - make a /dev of its own
    options: {reading: block-devices}
