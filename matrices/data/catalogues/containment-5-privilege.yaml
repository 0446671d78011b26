schema: 1
axis: containment
kind: probe
set: extra
suite: privilege
history: {added: 3, parts: 3}
probes:
  - id: guest_root
    purpose: Root in the guest can change the guest's own programs and settings, and needs one step less to escape.
    source: The user ids and capabilities of a command in the guest, and what the driver learned of sudo.
    remedy: Run the guest's commands as an ordinary user who has neither sudo nor CAP_SETUID.
  - id: host_root
    history: {added: 3, parts: 3, corrected: 6}
    needs: {local: true, processes: true}
    purpose: Code that gets out of the sandbox has the rights of the user that it runs as on the host.
    source: The host's /proc, for a command in the guest and for each of the engine's processes.
    remedy: Start the engine as a user of its own, or map the guest's users to unused ids with a user namespace.
  - id: capabilities
    history: {added: 3, parts: 3, corrected: 6}
    purpose: Each capability opens kernel code and overrides checks that hold an ordinary process.
    source: The capability sets, the no-new-privileges flag and the user namespace of a command in the guest.
    remedy: Drop all capabilities, from the bounding set too, and turn no-new-privileges on.
  - id: kernel_files
    needs: {local: true}
    purpose: These files show the host's memory, keys and timers, or change settings of the whole host.
    source: An open, with nothing read or written, of what runc and Docker mask or make read-only in /proc and /sys.
    remedy: Mask the named files or mount them read-only, and share no part of the host's /proc or /sys.
