# shellcheck shell=bash
# The kernel that microVM products boot: `vmlinuz` as packaged, and `vmlinux`, the ELF file inside.

read_number() { od --address-radix=n --format="u$3" --skip-bytes="$2" --read-bytes="$3" "$1"; }

# The offsets are those of the x86 boot protocol (Documentation/arch/x86/boot.rst).
extract_vmlinux() {
  local start length decompress
  start=$((($(read_number "$1" 0x1f1 1) + 1) * 512 + $(read_number "$1" 0x248 4)))
  length=$(read_number "$1" 0x24c 4)
  case $(od --address-radix=n --format=x1 --skip-bytes="$start" --read-bytes=2 "$1") in
    " 02 21") decompress=lz4 length=$((length - 4)) ;; # The last four bytes are the size.
    " fd 37") decompress=xz length=$((length - 4)) ;;
    " 28 b5") decompress=zstd length=$((length - 4)) ;;
    " 1f 8b") decompress=gzip ;;
    *) die "$1 is compressed in an unknown way" ;;
  esac
  dd if="$1" iflag=skip_bytes,count_bytes skip="$start" count=$((length)) bs=1M status=none |
    "$decompress" -d -c
}

fill_guest_kernel() {
  unpack_kernel package linux-image-cloud-amd64 linux-image-virtual
  install -m 644 package/boot/vmlinuz-* "$1/vmlinuz"
  extract_vmlinux "$1/vmlinuz" >"$1/vmlinux"
}

step measure guest-kernel 1 "a distribution kernel for microVM guests (never installed)" \
  fill_guest_kernel
