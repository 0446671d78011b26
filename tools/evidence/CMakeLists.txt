matrix_plugins(INTO sandbox-matrix USES tools_cli matrices_kernel fixtures_kernel fixtures_remote
  TESTS_USE PkgConfig::httplib)
