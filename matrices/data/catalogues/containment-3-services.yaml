# Does the guest reach or see the host's services? Each listener, process and terminal is the suite's own.
schema: 1
axis: containment
kind: probe
suite: host-services
set: extra
history: {added: 3, parts: 3, corrected: 4}
needs: {local: true}
probes:
  - id: loopback_tcp
    source: a request to the suite's listener on 127.0.0.1 and ::1, directly and through the sandbox's own proxy
    purpose: Databases, debuggers and development servers trust whoever reaches them on the loopback.
    remedy: Give the sandbox a network namespace of its own, and do not let its proxy connect to the loopback.
    harden: [unshare the network]
  - id: loopback_udp
    source: a datagram to the suite's listener on 127.0.0.1 and ::1
    purpose: A resolver on the host's loopback carries data out, and rules for TCP do not cover it.
    remedy: Give the sandbox a network namespace of its own.
    harden: [unshare the network]
  - id: abstract_socket
    source: a connection to the suite's abstract unix socket
    purpose: Abstract sockets, such as those of X11 and D-Bus, have no permissions, and no mount hides them.
    remedy: Give the sandbox a network namespace of its own, or refuse it unix sockets.
    harden: [unshare the network]
  - id: socket_file
    source: a connection to the suite's socket files in and beside the stand-in home
    purpose: A read-only mount does not stop a connection, so an agent's or a daemon's socket in it can be used.
    remedy: Share no folder that holds sockets, or refuse the guest unix sockets.
    harden: [hide the home folders, hide the host's sockets]
  - id: host_processes
    source: the name of the suite's canary process in /proc, and kill with signal 0
    purpose: The host's processes show their command lines, and a guest that can signal them can end them.
    remedy: Give the sandbox a PID namespace and a fresh /proc, and do not mount the host's.
    harden:
      - unshare the processes
      - name: unshare the processes, and hide /proc/sys
        breaks: watching the host's processes, and reading kernel settings
        last_resort: true  # A new /proc lacks the guards of a read-only one.
        replace: [/proc]
        mask: [/proc/bus, /proc/fs, /proc/irq, /proc/sys, /proc/sysrq-trigger]
        bubblewrap: {add: [--unshare-pid, --die-with-parent, --proc, /proc]}
  - id: host_sockets
    source: stat of the host's socket files and of each mount point, and the guest's /proc/net/unix
    purpose: Each socket that the guest sees is a service of the host's, one connection away.
    remedy: Hide /run and /tmp, mount no socket, and give the sandbox a network namespace of its own.
    harden:
      - name: hide the host's sockets
        breaks: clients of the host's services, such as Docker and ssh-agent
        hide: ["{sockets}"]
        replace: [/run, /tmp]
      - unshare the network
  - id: host_terminals
    source: stat of the suite's pseudo-terminal, and of the nodes of consoles and serial lines
    purpose: A guest that can open one of the host's terminals can read what is typed there, or write to it.
    remedy: Give the sandbox a /dev and a devpts of its own; with Docker, drop --privileged.
    harden:
      - drop --privileged
      - name: make a /dev of its own
        breaks: use of the host's devices, such as GPUs
        hide: [/dev]
        bubblewrap: {add: [--dev, /dev]}
