# shellcheck shell=bash
# shellcheck disable=SC2154 # apt_lists belongs to cache.sh.
# An SSH server and sudo for the test hosts of tools/extras/fleet.sh. Installing the server would
# start it on this host.

# With whichever of its libraries the host lacks, since they differ between releases.
download_sshd() {
  local plan lacking
  plan=$(LC_ALL=C apt-get "${apt_lists[@]}" --simulate install --no-install-recommends openssh-server) || return
  mapfile -t lacking < <(awk '$1 == "Inst" && $2 ~ /^lib/ && $3 !~ /^\[/ { print $2 }' <<<"$plan")
  download_packages openssh-server sudo "${lacking[@]}"
}

fill_sshd() {
  with_fresh_lists download_sshd
  extract_downloads "$1"
}

step check sshd 1 "an SSH server for the tests" fill_sshd
