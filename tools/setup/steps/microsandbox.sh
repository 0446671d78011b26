# shellcheck shell=bash
# The makers' own build of msb, for the lab host.

microsandbox_package=@superradcompany/microsandbox-linux-x64-gnu@0.6.18
microsandbox_sha256=33d6e3110495a9faa066af50a57e5104ddd3a980ab7513af33ad0fc64fd76c7b

fill_microsandbox() {
  npm pack --loglevel=error --ignore-scripts "$microsandbox_package" >/dev/null
  mv ./*.tgz package.tgz
  sha256sum --check --status <<<"$microsandbox_sha256  package.tgz" ||
    die "$microsandbox_package does not have the pinned checksum"
  mkdir "$1/usr"
  tar --extract --file package.tgz --directory "$1/usr" --strip-components=1 --no-same-owner \
    package/bin package/lib
}

step lab lab-root/microsandbox "$microsandbox_sha256" "$microsandbox_package from npm" \
  fill_microsandbox
