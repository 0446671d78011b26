matrix_plugins(INTO sandbox-matrix USES fixtures_inspect tools_hooks tools_remedies tools_try)
