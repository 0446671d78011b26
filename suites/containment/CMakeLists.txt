matrix_plugins(INTO sandbox-matrix-cells USES fixtures_cell fixtures_inspect PkgConfig::capng)
