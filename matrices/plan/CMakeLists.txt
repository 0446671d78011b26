matrix_library(USES matrices_gate)
