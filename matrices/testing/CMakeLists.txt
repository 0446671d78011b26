matrix_library(TEST_ONLY DEFINES MATRIX_SOURCE="${PROJECT_SOURCE_DIR}"
  USES matrices_support GTest::gmock)
