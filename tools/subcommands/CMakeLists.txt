matrix_plugins(INTO sandbox-matrix USES matrices_comparison tools_hooks)
