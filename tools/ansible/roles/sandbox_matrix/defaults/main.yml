# docs/fleet.md describes these.
---
sandbox_matrix_package: ""
sandbox_matrix_config: "{{ lookup('ansible.builtin.env', 'SANDBOX_MATRIX_CONFIG') }}"
sandbox_matrix_products: []
sandbox_matrix_arguments: [-j2]
sandbox_matrix_policy: "{{ lookup('ansible.builtin.env', 'SANDBOX_MATRIX_POLICY') }}"
sandbox_matrix_require: "{{ lookup('ansible.builtin.env', 'SANDBOX_MATRIX_REQUIRE') }}"
sandbox_matrix_environment: {}
sandbox_matrix_install_engines: false
sandbox_matrix_timeout: 3600
sandbox_matrix_results: sandbox-matrix-fleet
# The command beside an installed playbook, or that of a checkout's build, or the one on PATH.
sandbox_matrix_command: >-
  {{ [role_path ~ '/../../../sandbox-matrix', role_path ~ '/../../../../build/sandbox-matrix']
     | map('realpath') | select('file') | first | default('sandbox-matrix') }}
