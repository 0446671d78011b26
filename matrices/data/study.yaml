# The study's figures as published, even where other evidence contradicts them.
schema: 1
citation: >-
  Andronchik and Lokhmakov, AI Code Sandboxes: A Comparative Security Study, Part 1
  (arXiv 2606.08433v1, CC BY 4.0)
setting: >-
  One bare-metal host with Ubuntu 24.04 and kernel 6.8.0-100-generic, as of 2026-05-21. Its layers
  were inferred from source, and its heavy workload was Python.
beyond_its_scope:
  [extra_primitives, openings, extra_leaks, extra_layer_faults, untested_layers, kernel_cves, exploited_kernel_cves]
# These follow from what it published. The rules' test needs them, and reports do not show them.
derived:
  - host_primitives # 0 wherever the guest has a kernel of its own.
  - identifiers_judged # 28 less the inconclusive ones.
  - layers_judged # It skipped SELinux.
  - installed_engine # The pin, since it ran each product as shipped.
  - unfixed_cves # Those that it says the pin was exposed to.
  - unfixed_escapes
products:
  - name: arrakis
    product: arrakis
    facts:
      primitives: 12
      host_primitives: 0
      filter: partial
      footprint_light: 5
      footprint_heavy: 8
      leaks: 1
      identifiers_judged: 26
      failed_layers: 0
      default_layers: 1
      layers_judged: 6
      cves: 2
      escape_cves: 1
      unfixed_cves: 2
      unfixed_escapes: 1
      pin: frozen
      installed_engine: frozen
      fuzzing_tier: 2
    answers:
      escape: with caveats
      reconnaissance: with caveats
      hardening: qualifies
      patches: does not qualify

  - name: e2b self-hosted
    product: e2b
    note: >-
      The git histories of Firecracker and e2b contradict the published 399-day freeze, and
      Firecracker's own policy names 46 syscalls, not 55.
    facts:
      primitives: 7
      host_primitives: 0
      filter: all
      ceiling: 55
      footprint_light: 13
      footprint_heavy: 13
      leaks: 0
      identifiers_judged: 27
      failed_layers: 0
      default_layers: 2
      layers_judged: 6
      cves: 2
      escape_cves: 2
      unfixed_cves: 1
      unfixed_escapes: 1
      pin: frozen
      installed_engine: frozen
      fuzzing_tier: 3
    answers:
      escape: with caveats
      reconnaissance: qualifies
      hardening: qualifies
      patches: does not qualify

  - name: e2b cloud
    note: The measurements are those of the self-hosted product; the pin cannot be observed.
    facts:
      primitives: 7
      host_primitives: 0
      filter: all
      ceiling: 55
      footprint_light: 13
      footprint_heavy: 13
      leaks: 0
      identifiers_judged: 27
      failed_layers: 0
      default_layers: 2
      layers_judged: 6
      cves: 2
      escape_cves: 2
      pin: opaque
      installed_engine: opaque
      fuzzing_tier: 3
    answers:
      escape: with caveats
      reconnaissance: qualifies
      hardening: qualifies
      patches: does not qualify

  - name: microsandbox
    product: microsandbox
    note: The authors warn against reading its three "qualifies" as a recommendation.
    facts:
      primitives: 11
      host_primitives: 0
      filter: none
      footprint_light: 22
      footprint_heavy: 25
      leaks: 0
      identifiers_judged: 26
      failed_layers: 0
      default_layers: 0
      layers_judged: 6
      cves: 0
      escape_cves: 0
      unfixed_cves: 0
      unfixed_escapes: 0
      pin: current
      installed_engine: current
      fuzzing_tier: 3
    structurally_unmeasured: [cves, escape_cves]
    answers:
      escape: with caveats
      reconnaissance: qualifies
      hardening: qualifies
      patches: qualifies

  - name: gvisor
    product: gvisor
    facts:
      primitives: 5
      host_primitives: 0
      filter: all
      ceiling: 84
      footprint_light: 33
      footprint_heavy: 41
      leaks: 2
      identifiers_judged: 27
      failed_layers: 1
      default_layers: 4
      layers_judged: 6
      cves: 3
      escape_cves: 0
      unfixed_cves: 0
      unfixed_escapes: 0
      pin: current
      installed_engine: current
      fuzzing_tier: 1
    answers:
      escape: qualifies
      reconnaissance: with caveats
      hardening: with caveats
      patches: qualifies

  - name: daytona default
    product: daytona
    facts:
      primitives: 11
      host_primitives: 11
      filter: none
      footprint_light: 57
      footprint_heavy: 62
      leaks: 10
      identifiers_judged: 27
      failed_layers: 5
      default_layers: 1
      layers_judged: 6
      cves: 4
      escape_cves: 4
      unfixed_cves: 0
      unfixed_escapes: 0
      pin: current
      installed_engine: current
      fuzzing_tier: 2
    answers:
      escape: does not qualify
      reconnaissance: does not qualify
      hardening: does not qualify
      patches: qualifies
