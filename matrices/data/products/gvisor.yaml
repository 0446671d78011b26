schema: 1
description: gVisor on its default platform, with no network and the same OCI configuration as runc.
extends: runc
class: userspace-kernel
engine: gvisor
install: install the package runsc, or run {setup}
runtime: runsc
flags: [--network=none]
layers:
  launcher: true
  # The Sentry applies these to the guest. Its own are fixed in its code.
  seccomp: {guest_only: true}
  cap-drop: {guest_only: true}
  no-new-privs: {guest_only: true}
  # On a host with many CPUs, the Sentry alone needs more threads than the guest's check allows.
  pids-max:
    guest_only: true
    engine_option: {spec: {linux: {resources: {pids: {limit: 4096}}}}}
  # The mapping goes to the Sentry and the gofer, and the guest sees nothing of it.
  user-ns:
    option: null
    engine_option:
      spec:
        linux:
          namespaces: [{type: user}]
          uidMappings: &ids [{containerID: 0, hostID: 1879048192, size: 65536}]
          gidMappings: *ids
