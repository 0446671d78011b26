# The study's heavy workload. Copy this to products/python-jail.yaml under SANDBOX_MATRIX_CONFIG, on
# a host with the packages python3-pandas and python3-numpy. The guest borrows the host's /usr.
extends: bubblewrap
flags: [--ro-bind, /usr, /usr, --symlink, usr/lib, /lib, --symlink, usr/lib64, /lib64,
        --ro-bind-try, /etc/alternatives, /etc/alternatives]
timeouts: {exec: 120}
workloads:
  python:
    command: [/usr/bin/python3, -c, "import pandas, numpy"]
    repeat: 100
