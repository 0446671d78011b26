# Ansible takes a variable's value for a template, even an SSH error that quotes a host's banner.
# What comes from a host or names one is therefore read through `vars`, which leaves it as text.
---
fleet_settings: "{{ lookup('ansible.builtin.file', role_path ~ '/defaults/main.yml') | from_yaml | list }}"
fleet_unknown_settings: >-
  {{ query('ansible.builtin.varnames', '(?i)^sandbox_matrix_') | difference(fleet_settings) }}

# On the controller. Each host's folder is its name, percent-encoded, as `report` expects.
fleet_results: "{{ sandbox_matrix_results | expanduser | realpath }}"
fleet_config: "{{ sandbox_matrix_config | expanduser | realpath if sandbox_matrix_config else '' }}"
fleet_command: >-
  {{ sandbox_matrix_command | expanduser | realpath if '/' in sandbox_matrix_command
     else sandbox_matrix_command }}
fleet_folders: >-
  {{ vars.ansible_play_hosts_all | map('urlencode') | map('replace', '/', '%2F')
     | map('regex_replace', '^[.]', '%2E') | map('regex_replace', '^(.*)$', 'hosts/\1/') | list }}
fleet_index: "{{ vars.ansible_play_hosts_all.index(vars.inventory_hostname) }}"
fleet_host_folder: "{{ fleet_play.path }}/{{ fleet_folders[fleet_index | int] }}"
fleet_archive: "{{ fleet_scratch.path }}/{{ fleet_index }}.tar"

# On a host. The results have the play's name, so that no other play's can be fetched.
fleet_home: /var/lib/sandbox-matrix-fleet
fleet_host_results: "{{ fleet_home }}/{{ fleet_play.path | basename }}"
fleet_environment:
  SANDBOX_MATRIX_HOST: "{{ vars.inventory_hostname | string }}"
  SANDBOX_MATRIX_RESULTS: "{{ fleet_host_results }}"
  SANDBOX_MATRIX_CONFIG: "{{ fleet_home ~ '/config' if sandbox_matrix_config else '' }}"
  SANDBOX_MATRIX_POLICY: "{{ sandbox_matrix_policy }}"
  SANDBOX_MATRIX_REQUIRE: "{{ [sandbox_matrix_require] | flatten | join(',') }}"
fleet_products: "{{ ([sandbox_matrix_products] | flatten | join(' ')).replace(',', ' ').split() }}"
# `-e name=value` gives a string, which is then read as the shell would.
fleet_arguments: >-
  {{ sandbox_matrix_arguments if sandbox_matrix_arguments is string
     else sandbox_matrix_arguments | map('quote') | join(' ') }}

# What the steps in tasks/measure.yml register, and what each was to do.
fleet_steps:
  fleet_checked: use the settings
  fleet_reached: log in
  fleet_cleared: prepare the host
  fleet_made: prepare the host
  fleet_copied: copy the package
  fleet_installed: install the package
  fleet_engines: install the engines
  fleet_packed: pack the configuration
  fleet_unpacked: copy the configuration
  fleet_run: get results from the run
  fleet_fetched: fetch the results
fleet_stopped_at: >-
  {% for name in fleet_steps if name in vars and (vars[name] is failed or vars[name] is unreachable)
  %}{{ name }}{% endfor %}
fleet_cause: >-
  {% if fleet_stopped_at %}{% set step = vars[fleet_stopped_at]
  %}{{ 'unreachable, so could' if step is unreachable else 'could' }} not {{ fleet_steps[fleet_stopped_at] }}:
  {{ step.stderr[-1000:] if step.stderr | default('')
     else [step.module_stdout, step.module_stderr, step.msg] | select('defined') | join(' ') }}{% endif %}
