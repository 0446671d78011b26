# shellcheck shell=bash
# shellcheck disable=SC2154 # The options are set by `run`.
# Chooses the lab host's kernel, and unpacks it into the cache. No package's script runs.

# shellcheck source=tools/lab/guest/modules.env
source "$here/guest/modules.env"

# These reach the root disk and the shared folders.
boot_modules=(virtio_pci virtio_blk ext4 9pnet_virtio 9p overlay)

kernel_release() { basename "$1"/usr/lib/modules/*; }

# show_depends KERNEL_FOLDER MODULE...: what modprobe would load. Fails if a module is missing.
show_depends() {
  modprobe --config /dev/null --dirname "$1" --set-version "$(kernel_release "$1")" \
    --show-depends --all "${@:2}" 2>/dev/null
}

# Without one of these, built in or as a module, the machine would only stop while it boots.
need_lab_modules() {
  local module missing=()
  for module in "${boot_modules[@]}" "${LAB_MODULES[@]}"; do
    show_depends "$1" "$module" >/dev/null || missing+=("$module")
  done
  ((${#missing[@]} == 0)) || die "--kernel: $kernel lacks what the lab needs: ${missing[*]}"
}

fill_chosen_kernel() {
  if [[ $kernel == *.deb ]]; then
    cp "$kernel" kernel.deb
    extract_downloads "$1"
  else
    unpack_kernel "$1" "$kernel" || die "--kernel: could not download the package $kernel"
  fi
  trim_lab_kernel "$1"
  need_lab_modules "$1"
}

# Sets kernel_folder, a folder of the cache, from the option --kernel.
# shellcheck disable=SC2034 # The image and the machine are made from it.
choose_kernel() {
  local version
  kernel_folder=lab-root/kernel
  [[ -n $kernel ]] || return 0
  if [[ $kernel == *.deb ]]; then
    [[ -f $kernel ]] || die "--kernel: no such file: $kernel"
    kernel=$(realpath --no-symlinks -- "$kernel")
    version=$(sha256sum <"$kernel" | cut -c 1-16)
    kernel_folder=lab-kernels/$version
  elif [[ $kernel =~ ^linux-image-[a-z0-9.+-]+$ ]]; then
    # A metapackage moves on to newer kernels, so the cache follows the package lists.
    version=$(LC_ALL=C apt-cache policy "$kernel" | sed -n '0,/^ *Candidate: /s///p')
    version=${version:-unlisted}
    kernel_folder=lab-kernels/$kernel
  else
    die "--kernel takes a package such as linux-image-6.12-amd64, or a .deb file, not '$kernel'"
  fi
  version+=" with its changelog" # A copy that was unpacked without it is made anew.
  is_cached "$SANDBOX_MATRIX_CACHE/$kernel_folder" "$version" && return
  say "unpacking into $SANDBOX_MATRIX_CACHE/$kernel_folder: the kernel $kernel"
  (fill_atomically "$SANDBOX_MATRIX_CACHE/$kernel_folder" "$version" fill_chosen_kernel)
}
