matrix_plugins(INTO sandbox-matrix USES tools_cli fixtures_keeper)
