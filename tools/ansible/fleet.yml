# Measures every host of the inventory, and writes one report on them. See docs/fleet.md.
---
- name: Measure the sandboxes of many hosts
  # Ansible would end a play without hosts with status 0.
  hosts: >-
    {{ 'all' if ansible_play_hosts_all
       else undef(hint='the inventory and --limit leave no host to measure') }}
  gather_facts: false
  # The report must wait for every host, whatever ansible.cfg says.
  strategy: ansible.builtin.linear
  any_errors_fatal: false
  tags: [always]
  roles: [sandbox_matrix]
