schema: 1
driver: arrakis
class: microvm
engine: cloud-hypervisor
description: arrakis, through a running server
# The server itself waits up to 70 s for a guest.
timeouts: {boot: 120}
# The suite never restarts the server, so layers are observed on the live VMM and not tried.
layers:
  launcher: false
  seccomp: &wrapped
    declared:
      effort: redeploy
      setting: point chv_bin at a wrapper that applies it
      source: arrakis release-36, config.yaml and pkg/server/server.go
  cap-drop: *wrapped
  no-new-privs: *wrapped
  apparmor: &confined
    declared:
      effort: redeploy
      setting: attach a policy to the file that chv_bin names
      source: arrakis release-36, config.yaml and pkg/server/server.go
  selinux: *confined
  user-ns:
    declared:
      effort: redeploy
      setting: a chv_bin wrapper, which must keep the VMM's access to its tap device
      source: arrakis release-36, pkg/server/server.go
  pids-max:
    declared:
      effort: redeploy
      setting: limit the server's cgroup, which its VMMs share
      source: arrakis release-36, pkg/server/server.go
