schema: 1
description: gVisor on its default platform, with no network and the same OCI configuration as runc.
extends: runc
class: userspace-kernel
engine: gvisor
install: install the package runsc, or run tools/measure
runtime: runsc
flags: [--network=none]
