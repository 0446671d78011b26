# Reading a fleet's results spends its time here.
matrix_library(HOT USES matrices_support)
