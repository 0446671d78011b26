# The ways into the kernel that its CVEs need. matrices/kernel/entry_points.h explains the keys.
schema: 1
entry_points:
  ordinary_calls: {kind: always}
  hostile_device: {kind: hardware}

  bpf: {probes: [bpf], action: deny bpf}
  io_uring_setup: {probes: [io_uring_setup], action: deny io_uring}
  perf_event_open: {probes: [perf_event_open], action: deny perf_event_open}
  watch_queue: {probes: [watch_queue], action: deny notification pipes}
  dev_snd: {probes: [dev_snd], action: hide /dev/snd}
  # Either set of mount calls leads to the file systems, and to a cgroup hierarchy of one's own.
  mount_tmpfs: {probes: [mount_tmpfs, fsopen], action: deny mounting}
  fsopen: {probes: [mount_tmpfs, fsopen], action: deny mounting}
  cgroup_v1_release_agent_w: {probes: [cgroup_v1_release_agent_w, mount_tmpfs, fsopen]}

  af_unix: {kind: socket, probes: [af_unix]}
  af_inet: {kind: socket, probes: [af_inet], action: deny IP sockets}
  rtnetlink: {kind: socket, probes: [rtnetlink], action: deny routing sockets}
  sock_diag: {kind: socket, probes: [sock_diag], action: deny sock_diag sockets}
  nf_tables_socket:
    kind: socket
    probes: [nf_tables_socket]
    module: {name: nfnetlink}
    action: deny netfilter sockets
  xfrm_netlink:
    kind: socket
    probes: [xfrm_netlink]
    module: {name: xfrm_user}
    action: deny IPsec's sockets
  af_alg_socket:
    kind: socket
    probes: [af_alg_socket]
    module: {name: af_alg, listed_in: /proc/net/protocols, as: ALG}
    action: deny AF_ALG sockets
  af_packet_socket:
    kind: socket
    probes: [af_packet_socket]
    capability: CAP_NET_RAW
    module: {name: af_packet, listed_in: /proc/net/protocols, as: PACKET}
    action: deny packet sockets
  af_vsock:
    kind: socket
    probes: [af_vsock]
    module: {name: vsock, listed_in: /proc/net/protocols, as: AF_VSOCK}
    action: deny vsock sockets
  tls_ulp:
    kind: socket
    probes: [tls_ulp]
    through: af_inet
    module: {name: tls, listed_in: /proc/sys/net/ipv4/tcp_available_ulp, as: tls}
    action: deny kernel TLS

  # These have no probe, so they count as open. Asking for iptables' socket options can load bpfilter, and a refusal
  # would prove nothing, since nf_tables also leads to x_tables and generic netlink to IPVS.
  x_tables: {}
  ipvs: {}
