schema: 1
description: A Docker container run with --privileged
extends: docker
options: [--privileged]
# Root in such a container is root on the host, so the suite starts one only when told to.
enabled: false
