# Read by ctest as it starts. The command begins a run and prints its tests, so they follow the
# declarations as they are now.
execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/sandbox-matrix" ctest-begin
  RESULT_VARIABLE status OUTPUT_VARIABLE tests)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "sandbox-matrix could not list the cells (${status})")
endif()
cmake_language(EVAL CODE "${tests}")
