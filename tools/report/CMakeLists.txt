matrix_plugins(INTO sandbox-matrix USES tools_cli matrices_report matrices_plan)
