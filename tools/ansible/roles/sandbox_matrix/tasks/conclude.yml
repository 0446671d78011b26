---
- name: Say what the report found, and where it is
  ansible.builtin.debug:
    msg:
      - "{{ fleet_report.stdout.split('\n\n') | first | replace('\n', ' ') }}"
      - "{{ fleet_play.path }}/fleet.html"
      - "{{ fleet_play.path }}/fleet.md"
      - "{{ fleet_play.path }}/fleet.json"
  run_once: true

- name: Fail each host that did not pass
  ansible.builtin.fail:
    msg: "{{ fleet_cause | trim if fleet_stopped_at else 'it did not pass; see the report' }}"
  # Only the report knows of results that arrived damaged.
  when: >-
    fleet_stopped_at | length > 0 or vars.fleet_run.rc != 0
    or fleet_folders[fleet_index | int] in fleet_report.stderr

- name: Fail if only the report did not pass
  ansible.builtin.fail:
    msg: the report did not pass
  when: fleet_report.rc != 0 and vars.ansible_play_hosts | length == vars.ansible_play_hosts_all | length
  run_once: true
