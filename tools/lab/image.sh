# shellcheck shell=bash
# shellcheck disable=SC2154 # The options are set by `run`.
# Makes the lab host's initramfs and root disk. Neither needs root.

lab_root=$SANDBOX_MATRIX_CACHE/lab-root

# Copies the boot modules, numbered in loading order. Some kernels' ext4 also needs a checksum module.
copy_boot_modules() {
  local module number=100
  show_depends "$SANDBOX_MATRIX_CACHE/$kernel_folder" crc32c_generic "${boot_modules[@]}" |
    sed -n 's/^insmod \(.*[^ ]\) *$/\1/p' | awk '!seen[$0]++' |
    while read -r module; do
      number=$((number + 1))
      case $module in
        *.xz) xz -d -c "$module" ;;
        *.zst) zstd -d -c "$module" ;;
        *) cat "$module" ;;
      esac >"$1/$number.ko"
    done
  [[ -e $1/101.ko ]]
}

make_initramfs() {
  local tree=$work/initramfs.d busybox=$lab_root/tools/usr/bin/busybox
  mkdir -p "$tree"/{modules,dev,root}
  cp "$busybox" "$here/guest/init" "$tree"
  copy_boot_modules "$tree/modules"
  [[ -z $kernel ]] || echo "$kernel_folder" >"$tree/chosen-kernel"
  (cd "$tree" && find . | "$busybox" cpio -o -H newc 2>/dev/null) >"$1"
}

# The programs, the declarations and the test binaries meant for the lab; nothing else of a build.
copy_suite() {
  local path
  mkdir -p "$1/tests"
  for path in "$build"/sandbox-matrix* "$build/data"; do
    [[ ! -e $path ]] || cp -RL "$path" "$1"
  done
  if ! $run_suite && [[ -d $build/tests/lab ]]; then
    cp -RL "$build/tests/lab" "$1/tests"
  fi
}

# What guest/boot reads: the options, the operator's variables and the command.
write_job() {
  local variable
  for variable in $(compgen -e SANDBOX_MATRIX_); do
    printf 'export %s=%q\n' "$variable" "${!variable}"
  done
  if [[ -n $config ]]; then
    echo "export SANDBOX_MATRIX_CONFIG=/config"
  else
    echo "unset SANDBOX_MATRIX_CONFIG"
  fi
  printf 'cgroup=%q lsm=%q docker=%q docker_bridge=%q\n' "$cgroup" "$lsm" "$docker" "$docker_bridge"
  printf 'shares=(%s)\n' "$(for path in "${shares[@]}"; do printf '%q ' "${path##*/}"; done)"
  printf 'command=(%s)\n' "${*@Q}"
}

make_root_disk() (
  local image=$1 tree=$work/root.d path
  shift
  umask 022
  mkdir -p "$tree"/{dev,etc,host/{usr,cache,out,upper,work},opt,proc,results,root,run,share,sys} \
    "$tree"/{tmp,usr,var/{lib,log,tmp}}
  chmod 1777 "$tree/tmp" "$tree/var/tmp"
  for path in bin sbin lib lib64; do ln -s "usr/$path" "$tree/$path"; done
  ln -s /run "$tree/var/run"
  ln -s /proc/self/mounts "$tree/etc/mtab"
  # Of the host's /etc, only what makes its /usr work.
  for path in alternatives ld.so.cache os-release; do
    [[ ! -e /etc/$path ]] || cp -RP "/etc/$path" "$tree/etc"
  done
  for path in "$lab_root"/*/etc; do
    [[ ! -d $path ]] || cp -RP "$path" "$tree"
  done
  cp -R "$here/guest" "$tree/lab"
  write_job "$@" >"$tree/lab/job"
  copy_suite "$tree/suite"
  [[ -z $config ]] || cp -RL "$config/." "$tree/config" || die "could not copy $config"
  truncate --size "${disk}G" "$image"
  mke2fs -q -t ext4 -O ^has_journal -i 65536 -E nodiscard,root_owner=0:0 -d "$tree" "$image" ||
    die "could not make the root disk in $work"
  chmod -R u+w "$tree"
  rm -rf "$tree"
)
