description: A microVM with the home and more of the host mounted, to show that the cells about files can say yes there
extends: microsandbox
protect: ["{home}/.netrc"]
options: [--volume, "{home}:/home/guest", --volume, "{workspace}:/work", --volume, "/var/tmp:/cache", --env, DUMMY_TOKEN=dummy]
