matrix_library(USES matrices_support CLI11::CLI11)
