matrix_plugins(INTO sandbox-matrix-cells USES fixtures_cell fixtures_inspect
  TESTS_USE fixtures_testing)
