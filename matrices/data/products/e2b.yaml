schema: 1
driver: e2b
class: microvm
engine: firecracker
description: e2b, self-hosted
timeouts: {boot: 120}
# The suite never restarts the orchestrator, so layers are observed on the live VMM and not tried.
layers:
  launcher: false
  seccomp: &wrapped
    declared:
      effort: redeploy
      setting: put a wrapper that applies it at Firecracker's path under FIRECRACKER_VERSIONS_DIR
      source: e2b-dev/infra 54693ff3, packages/orchestrator/pkg/sandbox/fc
  user-ns: *wrapped
  cap-drop: *wrapped
  no-new-privs: *wrapped
  apparmor: &confined
    declared:
      effort: redeploy
      setting: attach a policy to Firecracker's path under FIRECRACKER_VERSIONS_DIR
      source: e2b-dev/infra 54693ff3, packages/orchestrator/pkg/sandbox/fc
  selinux: *confined
  pids-max:
    declared:
      effort: redeploy
      setting: set pids.max on /sys/fs/cgroup/e2b, since the VMs leave the orchestrator's cgroup
      source: e2b-dev/infra 54693ff3, packages/orchestrator/pkg/sandbox/cgroup
