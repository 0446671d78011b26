# Each task registers a name from fleet_steps in vars/main.yml.
---
- name: Check the host's settings
  ansible.builtin.fail:
    msg: >-
      {{ 'unknown: %s; the variables are %s' % (fleet_unknown_settings | join(', '), fleet_settings | join(', '))
         if fleet_unknown_settings else 'set sandbox_matrix_package to the .deb file' }}
  when: fleet_unknown_settings | length > 0 or not sandbox_matrix_package
  register: fleet_checked

# Before any module, whose input would turn SSH's own error into "Broken pipe".
- name: Log in
  ansible.builtin.raw: "true"
  become: false
  register: fleet_reached
  changed_when: false

- name: Remove what an earlier play left
  ansible.builtin.file:
    path: "{{ fleet_home }}"
    state: absent
  register: fleet_cleared

- name: Make the host's folder
  ansible.builtin.file:
    path: "{{ fleet_home }}/config"
    state: directory
    mode: "0700"
  register: fleet_made

- name: Copy the package
  ansible.builtin.copy:
    src: "{{ sandbox_matrix_package | expanduser | realpath }}"
    dest: "{{ fleet_home }}/sandbox-matrix.deb"
    mode: "0644"
  register: fleet_copied

# The apt module would skip a rebuilt package that has the installed version.
- name: Install the package
  ansible.builtin.shell:
    cmd: |
      install_package() {
        apt-get install --yes --quiet --reinstall --allow-downgrades --no-remove \
          --no-install-recommends -o DPkg::Lock::Timeout=300 -o APT::Sandbox::User=root \
          {{ fleet_home }}/sandbox-matrix.deb
      }
      install_package 2>/dev/null || { apt-get update --quiet 2>&1; install_package; }
  environment:
    DEBIAN_FRONTEND: noninteractive
    NEEDRESTART_SUSPEND: "1"
  register: fleet_installed
  changed_when: true

- name: Install the engines
  ansible.builtin.command: /usr/lib/sandbox-matrix/setup/install engines
  environment: "{{ sandbox_matrix_environment }}"
  when: sandbox_matrix_install_engines | bool
  register: fleet_engines
  changed_when: true

# As one archive, since the copy module needs several connections for each file.
- name: Pack the configuration
  ansible.builtin.command:  # noqa: command-instead-of-module (ansible.builtin cannot pack)
    argv:
      - tar
      - --create
      - --file={{ fleet_archive }}
      - --directory={{ fleet_config }}
      - --owner=root:0
      - --group=root:0
      - --exclude=.git
      - --no-wildcards
      - --exclude=./{{ fleet_results | relpath(fleet_config) }}
      - .
  delegate_to: localhost
  vars:
    ansible_become: false
    ansible_connection: local
  when: fleet_config | length > 0
  register: fleet_packed
  changed_when: false

- name: Copy the configuration
  ansible.builtin.unarchive:
    src: "{{ fleet_archive }}"
    dest: "{{ fleet_home }}/config"
  when: fleet_config | length > 0
  register: fleet_unpacked

# A regression or an error in a cell is a result. This task fails only if there are none.
- name: Run the suite
  ansible.builtin.shell:
    cmd: |
      {% for name, value in fleet_environment.items() if value %}
      export {{ name }}={{ value | quote }}
      {% endfor %}
      timeout {{ sandbox_matrix_timeout | int }} /usr/bin/sandbox-matrix run \
        {{ fleet_products | map('quote') | join(' ') }} {{ fleet_arguments | trim }} 2>&1
      status=$? results={{ fleet_host_results | quote }}
      if [ $status -le 2 ] && [ -f "$results/results.json" ]; then exit $status; fi
      if [ $status = 124 ]; then echo "it took more than {{ sandbox_matrix_timeout | int }} s" >&2; exit 3; fi
      cat "$results/failed.txt" >&2 2>/dev/null || echo "it ended with status $status; see run.log" >&2
      exit 3
    chdir: "{{ fleet_home }}"
  environment: "{{ sandbox_matrix_environment }}"
  register: fleet_run
  changed_when: true
  failed_when: fleet_run.rc | default(3) not in [0, 1, 2]

- name: Fetch the results
  ansible.builtin.fetch:
    src: "{{ fleet_host_results }}/results.json"
    dest: "{{ fleet_host_folder }}results.json"
    flat: true
  register: fleet_fetched
