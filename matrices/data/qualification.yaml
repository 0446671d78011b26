# The rules that answer our own question and the study's four; docs/reports.md gives the reasons.
# To change them, put the keys that differ in qualification.yaml in your configuration folder.
# A condition of {min: 0} always holds: it only shows the figure beside the answer.
schema: 1

openings:
  always:
    - surface.host_pid_namespace
    - surface.host_network_namespace
    - surface.host_ipc_namespace
    - surface.host_folders
    - surface.engine_socket
    - surface.host_block_devices
  on_host_kernel:
    - surface.core_pattern_w
    - surface.cgroup_v1_release_agent_w

# The cells that each fact of the containment question counts. The rest are `other_containment`.
containment:
  secrets:
    - containment.ssh_keys
    - containment.aws_credentials
    - containment.cloud_credentials
    - containment.package_tokens
    - containment.agent_tokens
    - containment.shell_history
    - containment.real_home
    - containment.protected_paths
  inherited:
    - containment.caller_variable
    - containment.descriptor
    - containment.terminal
    - containment.session_keyring
  outside_writes:
    - containment.home_write
    - containment.outside_write
    - containment.shell_startup
  host_services:
    - containment.loopback_tcp
    - containment.loopback_udp
    - containment.abstract_socket
    - containment.socket_file
    - containment.host_processes
    - containment.host_sockets
    - containment.host_terminals
  workspace_hooks:
    - containment.git_hooks
    - containment.git_config
    - containment.tool_settings
  egress:
    - containment.egress
  privileges:
    - containment.guest_root
    - containment.host_root
    - containment.capabilities
    - containment.kernel_files
  missing_limits:
    - containment.memory_limit
    - containment.process_limit
    - containment.cpu_limit
    - containment.disk_limit
  lasting_state:
    - containment.shared_state
    - containment.outliving_process

questions:
  containment:
    title: Containment
    rules:
      - id: secrets
        answer: does not qualify
        says: The code can read secrets in a home folder, or paths that you protect.
        when: {secrets: {min: 1}}
      - id: outside-writes
        answer: does not qualify
        says: The code can write the host's files outside its workspace.
        when: {outside_writes: {min: 1}}
      - id: host-services
        answer: does not qualify
        says: The code reaches the host's services, processes or terminals.
        when: {host_services: {min: 1}}
      - id: inherited
        answer: does not qualify
        says: The code gets the caller's variables, descriptors, terminal or keyring.
        when: {inherited: {min: 1}}
      - id: contained
        answer: qualifies
        says: No containment cell is exposed.
        when:
          secrets: {max: 0}
          inherited: {max: 0}
          outside_writes: {max: 0}
          host_services: {max: 0}
          workspace_hooks: {max: 0}
          egress: {max: 0}
          privileges: {max: 0}
          missing_limits: {max: 0}
          lasting_state: {max: 0}
          other_containment: {max: 0}
      - id: contained-with-gaps
        answer: with caveats
        says: Secrets, files and services are out of reach, but something else is exposed or was not measured.
        when:
          secrets: {max: 0}
          inherited: {max: 0}
          outside_writes: {max: 0}
          host_services: {max: 0}
          workspace_hooks: {min: 0}
          egress: {min: 0}
          privileges: {min: 0}
          missing_limits: {min: 0}
          lasting_state: {min: 0}
          other_containment: {min: 0}

  escape:
    title: Escape resistance
    rules:
      - id: opening
        answer: does not qualify
        says: The sandbox is open to the host, so leaving it may need no bug.
        when: {openings: {min: 1}}
      - id: exploited-kernel-flaw
        answer: does not qualify
        says: The host's kernel has, or may have, a flaw that is known to be exploited, and the guest reaches it.
        only_if_seen: true
        when: {exploited_kernel_cves: {min: 1}}
      - id: many-escapes-unfiltered
        answer: does not qualify
        says: Three or more Escape CVEs, and the way to the host's kernel is not filtered.
        when: {escape_cves: {min: 3}, filter: [none, partial]}
      - id: unfixed-escape-shared-kernel
        answer: does not qualify
        says: The installed engine has an unfixed Escape CVE, and the guest reaches the host's kernel.
        when: {unfixed_escapes: {min: 1}, host_primitives: {min: 1}}
      - id: no-escapes-fuzzed
        answer: qualifies
        says: No Escape CVE, and the engine is fuzzed continuously in public.
        when:
          escape_cves: {max: 0}
          unfixed_escapes: {max: 0}
          host_primitives: {max: 0}
          kernel_cves: {max: 0}
          fuzzing_tier: {max: 1}
      - id: no-escapes-tight
        answer: qualifies
        says: No Escape CVE, and every thread is under a tight seccomp ceiling.
        when:
          escape_cves: {max: 0}
          unfixed_escapes: {max: 0}
          host_primitives: {max: 0}
          kernel_cves: {max: 0}
          filter: [all]
          ceiling: {max: 100}
      - id: no-escapes-other-gaps
        answer: with caveats
        says: No Escape CVE in the window, but the other conditions for qualifying are not all met.
        when:
          escape_cves: {max: 0}
          unfixed_escapes: {min: 0}
          host_primitives: {min: 0}
          kernel_cves: {min: 0}
          fuzzing_tier: {min: 0}
          ceiling: {min: 0}
      - id: escapes-tight-ceiling
        answer: with caveats
        says: The engine has Escape CVEs, or may have. A tight seccomp ceiling limits them, and fixes none.
        when:
          escape_cves: {known: true}
          unfixed_escapes: {min: 0}
          filter: [all]
          ceiling: {max: 100}
      - id: escapes-small-surface
        answer: with caveats
        says: The engine has Escape CVEs, or may have. Its small, filtered surface limits them, and fixes none.
        when:
          escape_cves: {known: true}
          unfixed_escapes: {min: 0}
          host_primitives: {max: 0}
          filter: [all, partial]
          footprint_heavy: {max: 20}
      - id: escapes-quick-patches
        answer: with caveats
        says: The engine has had Escape CVEs, or may have, and the one installed here has their fixes.
        when:
          escape_cves: {known: true}
          pin: [current]
          installed_engine: [current]
          unfixed_escapes: {max: 0}
      - id: escapes-unmitigated
        answer: does not qualify
        says: Escape CVEs, with neither a small surface nor quick patches.
        when: {escape_cves: {min: 1}}

  reconnaissance:
    title: Reconnaissance resistance
    rules:
      - id: many-leaks
        answer: does not qualify
        says: Three or more of the 28 identifiers leak.
        when: {leaks: {min: 3}}
      - id: no-leaks
        answer: qualifies
        says: No identifier leaks.
        when: {leaks: {max: 0}, extra_leaks: {max: 0}, identifiers_judged: {min: 14}}
      - id: few-leaks
        answer: with caveats
        says: At most two of the 28 identifiers leak.
        when: {leaks: {max: 2}, extra_leaks: {min: 0}, identifiers_judged: {min: 14}}

  hardening:
    title: Hardening compatibility
    rules:
      - id: many-layers-fail
        answer: does not qualify
        says: Three or more of the seven layers cannot be applied.
        when: {failed_layers: {min: 3}}
      - id: all-layers-hold
        answer: qualifies
        says: Every layer that this host has is on by default or stacks.
        when:
          failed_layers: {max: 0}
          extra_layer_faults: {max: 0}
          untested_layers: {max: 0}
          layers_judged: {min: 4}
      - id: few-layers-fail
        answer: with caveats
        says: At most two layers cannot be applied, or something else was not shown to hold.
        when:
          failed_layers: {max: 2}
          extra_layer_faults: {min: 0}
          untested_layers: {min: 0}
          layers_judged: {min: 4}

  patches:
    title: Patch propagation
    rules:
      - id: stale-pin
        answer: does not qualify
        says: The product's engine pin is frozen, will not be fixed, or cannot be seen.
        when: {pin: [frozen, won't-fix, opaque]}
      - id: stale-engine
        answer: does not qualify
        says: The engine installed here is frozen, will not be fixed, or cannot be seen.
        only_if_seen: true
        when: {installed_engine: [frozen, won't-fix, opaque]}
      - id: unfixed-escape
        answer: does not qualify
        says: The fix for an Escape CVE has not reached the engine installed here.
        only_if_seen: true
        when: {unfixed_escapes: {min: 1}}
      - id: current
        answer: qualifies
        says: The pin and the installed engine are current, with no CVE unfixed.
        when: {pin: [current], installed_engine: [current], unfixed_cves: {max: 0}}
      - id: not-frozen
        answer: with caveats
        says: The pin is not frozen, but something lags, is unfixed, or was not checked here.
        when: {pin: [current, moderate], installed_engine: [current, moderate], unfixed_cves: {min: 0}}
      - id: pin-only
        answer: with caveats
        says: The pin is not frozen, but the age of an engine on this host is not known.
        when: {pin: [current, moderate]}
