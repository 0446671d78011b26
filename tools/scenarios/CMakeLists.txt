# Tests of the whole suite: used as an operator uses it, and from the judges to the answers.
matrix_tests(fixtures_keeper fixtures_testing matrices_kernel matrices_plan matrices_report
  suites_leakage suites_stackability suites_surface)
