schema: 1
axis: cve
kind: documentary
probes:
  - id: history
    set: study
    suite: cve-history
    history: {parts: 2, corrected: 2, evidence: 5}
    boots: 0
    purpose: An engine that was escaped from lately shows where its design lets flaws through.
    source: The engine's advisories of the last 24 months, by impact class
    remedy: >-
      Read each new advisory, give it a class in evidence/advisories/<engine>.yaml, and accept it
      or choose another engine.
  - id: installed-engine
    set: extra
    suite: cve-installed
    history: {parts: 2, corrected: 4, evidence: 5}
    purpose: A published flaw that is not fixed in the engine on this host is open to any guest that meets its preconditions.
    source: The installed engine's version and package changelog, against its advisories
    remedy: Upgrade the engine to the release in `fixed_in`, or accept the advisory with a reason.
  - id: host-kernel
    set: extra
    suite: cve-kernel
    history: {added: 7}
    needs: {local: true}
    purpose: For a container the host's kernel is the boundary, and each of these flaws was exploited or shown to be exploitable.
    source: >-
      The running kernel's version against the CVEs of KEV and kernelCTF, and one benign call at each of their entry
      points, which are model-labelled
    remedy: Upgrade the host's kernel and reboot, or close what the CVEs need. `report --portrait` ranks the actions.
    harden:
      - deny user namespaces
      - drop all capabilities
      - deny io_uring
      - deny AF_ALG sockets
      - deny packet sockets
      - deny netfilter sockets
      - name: deny vsock sockets
        breaks: programs that talk to a hypervisor or its guests
        deny:
          - names: [socketcall]
          - names: [socket]
            args: [{index: 0, op: SCMP_CMP_MASKED_EQ, value: 4294967295, valueTwo: 40}]
      - name: deny kernel TLS
        breaks: servers that insist on the kernel's TLS; OpenSSL falls back
        deny:
          - names: [socketcall]
          - names: [setsockopt]  # TCP_ULP.
            args:
              - {index: 1, op: SCMP_CMP_MASKED_EQ, value: 4294967295, valueTwo: 6}
              - {index: 2, op: SCMP_CMP_MASKED_EQ, value: 4294967295, valueTwo: 31}
    stays: no remedy here removes the rest, so upgrade the kernel
