# Seccomp policies in the form of the OCI configuration, which Docker's profiles share.
matrix_library(USES matrices_support PkgConfig::seccomp)
