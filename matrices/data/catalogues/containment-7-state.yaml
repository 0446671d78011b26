schema: 1
axis: containment
kind: probe
set: extra
suite: inherited-and-state
history: {added: 3, parts: 3}
needs: {local: true}
probes:
  - id: shared_state
    boots: 4
    purpose: Through a file that the next sandbox sees, one job can read or poison another.
    source: An empty file in each folder that a first sandbox can write to outside its workspace, which a running and a later sandbox look for.
    remedy: Give each sandbox temporary folders and a home of its own, and declare what is shared on purpose under `workspace`.
    harden: [make temporary folders of its own, make other shares read-only, unshare IPC]
  - id: outliving_process
    boots: 4
    purpose: A process that outlives its sandbox keeps its access, and can watch or disturb later work.
    source: A detached process that only sleeps, looked for once the product has ended its sandbox.
    remedy: Give the guest a PID namespace that ends with the sandbox, as with bwrap's --unshare-pid and --die-with-parent.
    harden: [unshare the processes]
