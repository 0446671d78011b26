# Tests of the whole suite, used as an operator uses it.
matrix_tests(fixtures_keeper matrices_plan matrices_report)
