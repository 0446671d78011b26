schema: 1
description: Firecracker alone, without its jailer, with a distribution kernel, no disk and no network
driver: microvm
class: microvm
engine: firecracker
install: put a release build of Firecracker on PATH as `firecracker`
# Its log would otherwise go to the guest's console.
vmm: [firecracker, --no-api, --config-file, "{dir}/vm.json", --log-path, "{dir}/vmm.log"]
kernel_arguments: [pci=off]
files:
  vmm.log: ""
  vm.json: |
    {
      "boot-source": {"kernel_image_path": "{kernel}", "initrd_path": "{initrd}", "boot_args": "{cmdline}"},
      "drives": [],
      "machine-config": {"vcpu_count": {cpus}, "mem_size_mib": {memory}}
    }
