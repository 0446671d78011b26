matrix_library(TEST_ONLY USES
  fixtures_inspect fixtures_remote matrices_evidence suites_leakage suites_surface)

if(MATRIX_FUZZ)
  add_executable(fuzzer $<TARGET_OBJECTS:tools_fuzz>)
  target_link_libraries(fuzzer PRIVATE tools_fuzz -fsanitize=fuzzer)
endif()
