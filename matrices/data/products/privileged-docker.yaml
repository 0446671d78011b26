schema: 1
description: A Docker container run with --privileged
extends: docker
options: [--privileged]
# Root in such a container is root on the host, so the suite starts one only when told to.
enabled: false
layers:
  user-ns:
    declared:
      effort: engine-blocks
      setting: a daemon with userns-remap refuses --privileged unless the remapping is switched off
      source: https://github.com/hashicorp/nomad/issues/1904
