matrix_plugins(INTO sandbox-matrix USES tools_cli fixtures_process TESTS_USE fixtures_drivers)

# `sandbox-matrix lab` finds its scripts beside itself.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/lab SYMBOLIC)
