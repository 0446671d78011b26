schema: 1
description: A Docker container with the daemon's defaults and no network
driver: docker
class: container
engine: runc
runtime: runc
install: install Docker, or try this product in `sandbox-matrix lab`
layers:
  launcher: false
  seccomp: {option: {options: [--security-opt, "seccomp={seccomp_file}"]}}
  apparmor: {option: {options: [--security-opt, "apparmor={apparmor_profile}"]}}
  selinux: {option: {options: [--security-opt, "label=type:{selinux_type}"]}}
  cap-drop: {option: {options: [--cap-drop, ALL]}}
  no-new-privs: {option: {options: [--security-opt, no-new-privileges]}}
  pids-max: {option: {options: [--pids-limit, "100"]}}
  user-ns:
    declared:
      effort: redeploy
      setting: '"userns-remap": "default" in daemon.json, then restart the daemon'
      source: https://docs.docker.com/engine/security/userns-remap
