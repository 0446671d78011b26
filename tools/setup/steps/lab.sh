# shellcheck shell=bash
# What the lab host boots from, and the programs that it has and the host may lack.
# Every folder under lab-root/ is laid over the lab's /usr and /etc.

fill_lab_kernel() {
  unpack_kernel "$1" linux-image-amd64 linux-image-generic
  trim_lab_kernel "$1"
}

# Installing these would start a daemon, load policy or replace the operator's own Docker.
fill_lab_tools() { unpack_packages "$1" busybox-static apparmor; }
fill_docker() {
  unpack_packages "$1" docker.io containerd libdevmapper1.02.1
  # Debian 13 moved the client to a package of its own.
  [[ -e $1/usr/bin/docker ]] || unpack_packages "$1" docker-cli
}
fill_iptables() {
  local name
  unpack_packages "$1" iptables libxtables12 libip4tc2 libip6tc2 libnftnl11 libnfnetlink0 \
    libnetfilter-conntrack3
  # The package leaves these links to its script.
  for name in {ip,ip6}tables{,-save,-restore}; do ln -s xtables-nft-multi "$1/usr/sbin/$name"; done
}

step lab lab-root/kernel 2 "a distribution kernel for the lab host" fill_lab_kernel
step lab lab-root/tools 1 "BusyBox and AppArmor's tools for the lab host" fill_lab_tools
step lab lab-root/docker 1 "Docker for the lab host and the tests' private daemon" fill_docker
step lab lab-root/iptables 1 "iptables for the lab host" fill_iptables
