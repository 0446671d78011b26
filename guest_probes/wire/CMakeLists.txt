matrix_library(TESTS_USE rapidcheck)
