# shellcheck shell=bash
# What the lab host boots from, and the programs that it has and the host may lack.
# Every folder under lab-root/ is laid over the lab's /usr and /etc.

fill_lab_kernel() {
  unpack_kernel "$1" linux-image-amd64 linux-image-generic
  install -m 644 "$1"/boot/vmlinuz-* "$1/vmlinuz"
  rm -rf "${1:?}/boot" "${1:?}/usr/share" "$1"/usr/lib/modules/*/kernel/sound \
    "$1"/usr/lib/modules/*/kernel/drivers/{gpu,media,infiniband,staging,net/{ethernet,wireless}}
  ln -s usr/lib "$1/lib"
  depmod --basedir "$1" "$(basename "$1"/usr/lib/modules/*)"
}

# Installing these would start a daemon, load policy or replace the operator's own Docker.
fill_lab_tools() { unpack_packages "$1" busybox-static apparmor; }
fill_docker() {
  unpack_packages "$1" docker.io containerd libdevmapper1.02.1
  # Debian 13 moved the client to a package of its own.
  [[ -e $1/usr/bin/docker ]] || unpack_packages "$1" docker-cli
}

step lab lab-root/kernel 1 "a distribution kernel for the lab host" fill_lab_kernel
step lab lab-root/tools 1 "BusyBox and AppArmor's tools for the lab host" fill_lab_tools
step lab lab-root/docker 1 "Docker for the lab host and the tests' private daemon" fill_docker
