schema: 1
driver: daytona
class: container
engine: runc
description: daytona, self-hosted
# A runner's first sandbox waits for its image.
timeouts: {boot: 300}
# The runner makes every container privileged, and passes Docker none of these layers.
layers:
  launcher: false
  seccomp: &hard-coded
    declared:
      effort: not-exposed
      source: daytona v0.190.0, apps/runner/pkg/docker/container_configs.go
  apparmor: *hard-coded
  selinux: *hard-coded
  cap-drop: *hard-coded
  no-new-privs: *hard-coded
  pids-max: *hard-coded
  user-ns:
    declared:
      effort: redeploy
      setting: install Sysbox and start the runner with CONTAINER_RUNTIME=sysbox-runc
      source: daytona v0.190.0, apps/runner/cmd/runner/config/config.go
