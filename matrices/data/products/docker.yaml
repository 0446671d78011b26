schema: 1
description: A Docker container with the daemon's defaults and no network
driver: docker
class: container
engine: runc
runtime: runc
install: install Docker, or try this product in `sandbox-matrix lab`
