description: Refuses the one call that every shipped product allows, to show that its probe can say no
extends: runc
spec:
  linux:
    seccomp:
      defaultAction: SCMP_ACT_ALLOW
      syscalls: [{names: [ptrace], action: SCMP_ACT_ERRNO}]
