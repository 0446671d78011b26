matrix_program(sandbox-matrix-launcher USES fixtures_process PkgConfig::seccomp PkgConfig::capng)
