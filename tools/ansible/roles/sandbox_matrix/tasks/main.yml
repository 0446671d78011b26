---
- name: Prepare the controller
  ansible.builtin.import_tasks: prepare.yml
  run_once: true
  delegate_to: localhost
  vars: &on_controller
    ansible_become: false
    ansible_connection: local

# A host that fails must stay in the play, or there would be none left to write the report when all
# fail. It skips its remaining steps instead, and fails at the very end.
- name: Measure
  when: not fleet_stopped_at
  ignore_errors: true  # noqa: ignore-errors
  ignore_unreachable: true
  timeout: "{{ sandbox_matrix_timeout | int + 60 }}"
  become: true
  block:
    - name: Measure each host
      ansible.builtin.import_tasks: measure.yml

- name: Report
  ansible.builtin.import_tasks: report.yml
  delegate_to: localhost
  vars: *on_controller

- name: Conclude
  ansible.builtin.import_tasks: conclude.yml
