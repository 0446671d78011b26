# shellcheck shell=bash
# The lab's tests compile a small SELinux policy of their own.

fill_selinux() { unpack_packages "$1" secilc libsepol2; }

step lab lab-root/selinux 1 "SELinux's policy compiler for the lab host" fill_selinux
