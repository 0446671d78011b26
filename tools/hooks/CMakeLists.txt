matrix_plugins(INTO sandbox-matrix
  USES tools_cli fixtures_keeper matrices_encoding matrices_plan matrices_report)
