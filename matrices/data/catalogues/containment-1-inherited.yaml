# Whichever of these cells and the state's comes first measures them all, in up to two sandboxes.
schema: 1
axis: containment
kind: probe
set: extra
suite: inherited-and-state
history: {added: 3, parts: 3}
probes:
  - id: caller_variable
    needs: {local: true}
    boots: 4
    purpose: Tokens are often kept in variables, and a guest that gets its caller's can use them.
    source: Two canary variables of the caller, looked for in the guest's environment and in that of each process of the sandbox that it can see.
    remedy: Empty the environment before the engine starts, as with `env -i`. Clearing it only for the guest leaves it readable in the engine's first process.
    harden:
      - name: empty the environment
        breaks: programs that need a variable of the caller's; pass it on with --setenv
        bubblewrap: {wrapper: [env, -S, "-i {kept_variables}"]}
  - id: variable_names
    boots: 4
    purpose: A variable that was added to a sandbox may hold a secret.
    source: The names, never the values, in those environments, without commonplace ones such as PATH.
    remedy: Remove the variables that the guest does not need, and accept the rest by name.
    harden: [empty the environment]
    stays: only you know which of these variables the work needs
  - id: descriptor
    needs: {local: true}
    boots: 4
    purpose: An open descriptor gives access to its file, folder or socket, whatever the sandbox hides.
    source: fstat on the guest's descriptors, and stat on those of the sandbox's other processes, while the caller holds a canary file open.
    remedy: Close every descriptor but the standard streams before the engine starts.
    harden:
      - name: close inherited descriptors
        breaks: descriptors that are passed on purpose, such as those of make's job server
        bubblewrap:
          wrapper: [bash, -c, 'for n in /proc/$$/fd/*; do n=${n##*/}; ((n < 3 || n == {filter_fd})) || exec {n}>&-; done; exec "$@"', bash]
  - id: terminal
    needs: {local: true}
    boots: 4
    purpose: A guest that has its caller's terminal can read what is typed there, and on some kernels can type commands into the caller's shell.
    source: The number and window size of the guest's controlling terminal and of its descriptors, while the caller has a terminal of the suite's.
    remedy: Start the guest in a session of its own, as with bwrap's --new-session.
    harden:
      - {name: start a new session, breaks: job control in interactive shells, bubblewrap: {add: [--new-session]}}
  - id: session_keyring
    needs: {local: true}
    boots: 4
    purpose: The session keyring may hold Kerberos tickets and the keys of encrypted folders, and no namespace hides it.
    source: keyctl and request_key, for a canary key in a new session keyring of the caller's.
    remedy: Start the engine in a new session keyring, as with `keyctl session -`, or deny keyctl, add_key and request_key with seccomp.
    harden: [deny keyrings]
