---
- name: Refuse a dry run, which would pass with nothing measured
  ansible.builtin.fail:
    msg: nothing can be measured with --check
  when: ansible_check_mode

- name: Check that the controller can write a report with this configuration
  ansible.builtin.command:
    argv: ["{{ fleet_command }}", report, --fleet, /nonexistent/]
  environment:
    SANDBOX_MATRIX_CONFIG: "{{ fleet_config }}"
  register: fleet_trial
  changed_when: false
  failed_when: not fleet_trial.stdout | default('')

- name: Make the results folder
  ansible.builtin.file:  # noqa: risky-file-permissions (an existing folder keeps its own)
    path: "{{ fleet_results }}"
    state: directory

- name: Make a new folder in it for this play
  ansible.builtin.tempfile:
    path: "{{ fleet_results }}"
    prefix: "{{ now(utc=true, fmt='%Y%m%dT%H%M%SZ-') }}"
    state: directory
  register: fleet_play

- name: Make a scratch folder
  ansible.builtin.tempfile:
    prefix: sandbox-matrix-fleet.
    state: directory
  register: fleet_scratch
