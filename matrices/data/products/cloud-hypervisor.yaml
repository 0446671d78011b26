schema: 1
description: Cloud Hypervisor alone, with a distribution kernel, no disk and no network
driver: microvm
class: microvm
engine: cloud-hypervisor
install: put a release build of Cloud Hypervisor on PATH as `cloud-hypervisor`
# Its log would otherwise go to the guest's console.
vmm: [cloud-hypervisor, --kernel, "{kernel}", --initramfs, "{initrd}", --cmdline, "{cmdline}",
      --cpus, "boot={cpus}", --memory, "size={memory}M", --serial, tty, --console, "off",
      --log-file, "{dir}/vmm.log"]
