matrix_plugins(INTO sandbox-matrix USES matrices_evidence tools_hooks)
