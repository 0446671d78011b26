matrix_plugins(INTO sandbox-matrix USES tools_cli fixtures_keeper matrices_plan matrices_report PkgConfig::crypto)
