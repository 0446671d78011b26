# Unlike a clean-up test, this hook runs whatever was selected or failed, and its output is shown.
set(CTEST_CUSTOM_POST_TEST "\"${CMAKE_CURRENT_LIST_DIR}/sandbox-matrix\" ctest-finish")
