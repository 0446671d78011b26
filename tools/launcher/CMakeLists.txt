matrix_program(sandbox-matrix-launcher USES fixtures_process matrices_seccomp PkgConfig::capng)
