# Compares runs: two of one host (diff), or those of many hosts (fleet).
matrix_library(USES matrices_report PkgConfig::curl TESTS_USE rapidcheck)
