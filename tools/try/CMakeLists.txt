matrix_plugins(INTO sandbox-matrix USES tools_hooks)
