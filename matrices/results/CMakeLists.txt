matrix_library(USES matrices_support)
