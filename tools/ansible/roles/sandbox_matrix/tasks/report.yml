---
# A host whose folder cannot be written is missing from the report, and named there all the same.
- name: Keep each host's log, and the cause of its failure
  ansible.builtin.shell:  # noqa: deprecated-command-syntax (one task, as each costs a process a host)
    cmd: mkdir -p {{ fleet_host_folder | quote }} && cat >{{ (fleet_host_folder ~ item) | quote }}
    stdin: "{{ (fleet_cause if item == 'failed.txt' else vars.fleet_run.stdout) | string }}"
  loop: [run.log, failed.txt]
  when: (fleet_stopped_at if item == 'failed.txt' else vars.fleet_run.stdout | default('')) | length > 0
  changed_when: true
  ignore_errors: true  # noqa: ignore-errors

- name: Remove the scratch folder
  ansible.builtin.file:
    path: "{{ fleet_scratch.path }}"
    state: absent
  run_once: true

- name: Write the report
  ansible.builtin.shell:
    cmd: |
      set -- {{ fleet_folders | map('quote') | join(' ') }}
      for file in fleet.html fleet.md fleet.json; do
        {{ fleet_command | quote }} report --fleet --output $file "$@"
        [ -s $file ] || exit 3
      done
      NO_COLOR=1 {{ fleet_command | quote }} report --fleet "$@"
    chdir: "{{ fleet_play.path }}"
  environment:
    SANDBOX_MATRIX_CONFIG: "{{ fleet_config }}"
  run_once: true
  register: fleet_report
  changed_when: true
  failed_when: fleet_report.rc | default(3) not in [0, 1, 2]
