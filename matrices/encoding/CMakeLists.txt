# Apart from support, so that a cell's process does not load libcrypto.
matrix_library(USES matrices_support PkgConfig::crypto)
