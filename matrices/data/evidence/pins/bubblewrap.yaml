schema: 1
engine: bubblewrap
known_through: 2026-11-20
source: products/bubblewrap.yaml, which runs whichever engine the host has
paths:
  host:
    follows: upstream
    notes: The operator installs the engine; patch.installed-engine judges the one that is here.
