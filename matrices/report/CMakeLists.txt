matrix_library(USES matrices_gate matrices_qualification PkgConfig::crypto)
