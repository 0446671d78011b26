schema: 1
description: bubblewrap with every namespace unshared, and nothing of the host but the probe.
driver: command
class: container
engine: bubblewrap
install: install the package bubblewrap, or run {setup}
run: [bwrap, --unshare-all, --die-with-parent, --new-session, --proc, /proc, --dev, /dev,
  --tmpfs, /tmp, --ro-bind, "{probe}", /probe, /probe]
# Ubuntu 24.04 and others keep user namespaces from ordinary users.
rootless_check: [bwrap, --unshare-all, --proc, /proc, --ro-bind, "{probe}", /probe, /probe, context]
layers:
  # bwrap takes a compiled filter from a descriptor.
  seccomp:
    option:
      wrapper: ["{launcher}", --seccomp, "{seccomp_file}", --seccomp-fd, "9", --]
      flags: [--seccomp, "9"]
  selinux: {option: {flags: [--exec-label, "{selinux_label}"]}}
  cap-drop: {option: {flags: [--cap-drop, ALL]}}
