# Unlike a clean-up test, this hook runs whatever was selected or failed, and its output is shown.
# CTest splits it at semicolons and quotes, which a path may hold, so the path goes by a variable.
set(ENV{SANDBOX_MATRIX_COMMAND} "${CMAKE_CURRENT_LIST_DIR}/sandbox-matrix")
set(CTEST_CUSTOM_POST_TEST [[/bin/sh -c 'exec "$SANDBOX_MATRIX_COMMAND" ctest-finish']])
