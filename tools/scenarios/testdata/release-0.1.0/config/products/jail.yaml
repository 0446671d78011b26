driver: command
class: container
engine: jail
run: [bwrap, --unshare-all, --die-with-parent, --cap-drop, ALL, --proc, /proc, --dev, /dev, --tmpfs, /tmp,
  --ro-bind, /usr/share, /project, --ro-bind, "{probe}", /probe, /probe]
