matrix_plugins(INTO sandbox-matrix-cells USES fixtures_installed fixtures_kernel
  TESTS_USE fixtures_testing)
