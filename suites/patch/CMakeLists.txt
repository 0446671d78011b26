matrix_plugins(INTO sandbox-matrix-cells USES suites_cve)
