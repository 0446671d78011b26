description: A microVM that has the home folders and more, to show that the cells about files can say yes there
extends: microsandbox
protect: ["{home}/.netrc"]
options: [--volume, "{home}:/home/guest", --volume, "{workspace}:/work", --volume, "/root:/mnt"]
