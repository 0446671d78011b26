# shellcheck shell=bash
# shellcheck disable=SC2154,SC2034 # print_only and anything_needed belong to `install`.
# What steps/*.sh use to unpack things into the cache. Nothing here needs root.

# step GROUP FOLDER VERSION DESCRIPTION FUNCTION
# Has FUNCTION fill the folder given as its argument, unless the cache already holds FOLDER at
# this VERSION. FUNCTION runs in a scratch folder, and FOLDER appears only once it is complete.
step() {
  local group=$1 folder=$SANDBOX_MATRIX_CACHE/$2 version=$3 description=$4 fill=$5 status
  is_wanted "$group" || return 0
  is_cached "$folder" "$version" && return
  anything_needed=true
  if $print_only; then
    say "needed in $folder: $description"
    return
  fi
  say "unpacking into $folder: $description"
  # Not written with `||`, which would switch off `set -e` inside FUNCTION.
  set +e
  (
    set -e
    fill_atomically "$folder" "$version" "$fill"
  )
  status=$?
  set -e
  ((status == 0)) && return
  is_required "$group" && die "could not prepare $description"
  warn "going on without $description; the cells that need it will be skipped"
}

# install_npm_packages SOURCE FOLDER: those that SOURCE's lock file names. None of their scripts runs.
install_npm_packages() {
  cp "$1"/package{,-lock}.json "$2"
  npm ci --prefix "$2" --loglevel=error --ignore-scripts --no-audit --no-fund >/dev/null
}

is_cached() { [[ $(cat "$1/.version" 2>/dev/null) == "$2" ]]; }

fill_atomically() {
  local folder=$1 version=$2 fill=$3 scratch=$SANDBOX_MATRIX_CACHE/.unpacking
  mkdir -p "$(dirname "$folder")"
  exec 9>"$SANDBOX_MATRIX_CACHE/.lock"
  flock 9
  is_cached "$folder" "$version" && return
  rm -rf "$scratch"
  mkdir -p "$scratch/new" "$scratch/work"
  cd "$scratch/work" || exit
  "$fill" "$scratch/new"
  echo "$version" >"$scratch/new/.version"
  rm -rf "$folder"
  mv "$scratch/new" "$folder"
  rm -rf "$scratch"
}

# The system's package lists may be missing or stale, and only root can refresh them.
apt_lists=()
use_private_apt_lists() {
  ((${#apt_lists[@]} == 0)) || return
  mkdir -p "$PWD/apt/lists/partial" "$PWD/apt/archives/partial"
  apt_lists=(-o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt")
  apt-get "${apt_lists[@]}" -o "APT::Sandbox::User=$(id -un)" -qq update
}

# Prints those of the packages that this distribution has.
known_packages() {
  local package
  for package in "$@"; do
    if [[ $(LC_ALL=C apt-cache "${apt_lists[@]}" policy "$package") == *Candidate:\ [0-9]* ]]; then
      echo "$package"
    fi
  done
}

# with_fresh_lists COMMAND...: tries once more with lists of our own if COMMAND fails.
with_fresh_lists() { "$@" || { use_private_apt_lists && "$@"; }; }

download_packages() {
  (($#)) && apt-get "${apt_lists[@]}" -o "APT::Sandbox::User=$(id -un)" -qq download "$@"
}

# Moves the files of the downloaded packages into $1, with /bin, /sbin and /lib merged into /usr.
# No maintainer script runs.
extract_downloads() {
  local archive top
  for archive in ./*.deb; do
    dpkg-deb --extract "$archive" "$1"
    rm "$archive"
  done
  for top in bin sbin lib; do
    if [[ -d $1/$top && ! -L $1/$top ]]; then
      mkdir -p "$1/usr/$top"
      cp -alf "$1/$top/." "$1/usr/$top"
      rm -r "${1:?}/$top"
    fi
  done
}

# unpack_packages FOLDER PACKAGE...: unpacks exactly these packages, without their dependencies.
unpack_packages() {
  local folder=$1
  shift
  with_fresh_lists download_packages "$@"
  extract_downloads "$folder"
}

# Prints a package's direct dependencies that hold a kernel or its modules.
kernel_dependencies() {
  LC_ALL=C apt-cache "${apt_lists[@]}" depends "$1" |
    awk '$1 ~ /Depends:/ && $2 ~ /^linux-(image|binary|modules)-(extra-)?[0-9]/ { print $2 }'
}

download_kernel() {
  local meta package packages=()
  meta=$(known_packages "$@" | sed -n 1p)
  [[ -n $meta ]] || return
  # A package that is named after a release holds that kernel itself.
  [[ ! $meta =~ -[0-9]+\.[0-9]+\.[0-9] ]] || packages=("$meta")
  for package in $(kernel_dependencies "$meta"); do
    packages+=("$package")
    mapfile -t -O "${#packages[@]}" packages < <(kernel_dependencies "$package")
  done
  mapfile -t packages < <(printf '%s\n' "${packages[@]}" | sort -u)
  download_packages "${packages[@]}"
}

# unpack_kernel FOLDER PACKAGE...: unpacks the first of these kernels or metapackages that exists.
unpack_kernel() {
  local folder=$1
  shift
  with_fresh_lists download_kernel "$@" || return
  extract_downloads "$folder"
}

# trim_lab_kernel FOLDER: turns unpacked kernel packages into a `vmlinuz`, its modules and its changelog.
trim_lab_kernel() {
  local images=("$1"/boot/vmlinuz-*) modules=("$1"/usr/lib/modules/*)
  if [[ ! -f ${images[0]} || ! -d ${modules[0]} ]] || ((${#images[@]} > 1)); then
    die "the package does not hold one kernel with its modules"
  fi
  install -m 644 "${images[0]}" "$1/vmlinuz"
  rm -rf "${1:?}/boot" "${modules[0]}/kernel/sound" \
    "${modules[0]}"/kernel/drivers/{gpu,media,infiniband,staging,net/{ethernet,wireless}}
  ln -s usr/lib "$1/lib"
  depmod --basedir "$1" "$(basename "${modules[0]}")"
}
