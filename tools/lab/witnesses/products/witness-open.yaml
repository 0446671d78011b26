description: Shares everything with the host, to show that each probe can say yes
driver: command
class: container
engine: bubblewrap
run: [bwrap, --dev-bind, /, /, "{probe}"]
