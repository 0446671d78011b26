description: Refuses the calls that every shipped product allows, to show that their probes can say no
extends: runc
spec:
  linux:
    seccomp:
      defaultAction: SCMP_ACT_ALLOW
      syscalls: [{names: [io_uring_setup, ptrace], action: SCMP_ACT_ERRNO}]
