matrix_library(TEST_ONLY USES matrices_support GTest::gmock)
if(MATRIX_TESTS)
  target_compile_definitions(matrices_testing PRIVATE MATRIX_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
