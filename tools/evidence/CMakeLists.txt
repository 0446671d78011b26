matrix_plugins(INTO sandbox-matrix USES tools_cli matrices_evidence fixtures_process fixtures_remote
  TESTS_USE PkgConfig::httplib)
