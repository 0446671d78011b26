# Makes plain `ctest` in the build folder run the cells. `sandbox-matrix run` includes the same two
# scripts from a folder of its own.
configure_file(ctest/discover.cmake sandbox-matrix-discover.cmake COPYONLY)
configure_file(ctest/finish.cmake sandbox-matrix-finish.cmake COPYONLY)
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${PROJECT_BINARY_DIR}/sandbox-matrix-discover.cmake)
file(WRITE ${PROJECT_BINARY_DIR}/CTestCustom.cmake
  "include([==[${PROJECT_BINARY_DIR}/sandbox-matrix-finish.cmake]==])\n")
