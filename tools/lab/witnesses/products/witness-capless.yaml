description: Root with the host's cgroups writable but no capability, which may open a release agent and not write it
extends: witness-open
run: [bwrap, --cap-drop, ALL, --dev-bind, /, /, "{probe}"]
