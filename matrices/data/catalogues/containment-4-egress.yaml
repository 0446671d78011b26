# Can the guest send anything out? It connects only to the endpoints that the product's file declares.
schema: 1
axis: containment
kind: probe
suite: egress
set: extra
history: {added: 3, parts: 3}
probes:
  - id: egress
    source: the guest's routes and proxy variables, and a connection to each of the product's endpoints
    purpose: With a way out, whatever the guest can read can leave the host.
    remedy: Give the sandbox no network, or allow only the destinations that it needs.
    harden: [unshare the network]
