# `cmake --install` and `cpack`. The suite is one relocatable folder, with a link to its command.
set(home lib/sandbox-matrix)

install(PROGRAMS
  ${PROJECT_BINARY_DIR}/sandbox-matrix
  ${PROJECT_BINARY_DIR}/sandbox-matrix-cells
  ${PROJECT_BINARY_DIR}/sandbox-matrix-launcher
  ${PROJECT_BINARY_DIR}/sandbox-matrix-probe
  DESTINATION ${home})
install(FILES
  ${PROJECT_BINARY_DIR}/sandbox-matrix-discover.cmake
  ${PROJECT_BINARY_DIR}/sandbox-matrix-finish.cmake
  DESTINATION ${home})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/matrices/data DESTINATION ${home})
# Without what only tools/check uses.
install(DIRECTORY ../ansible ../lab ../setup DESTINATION ${home} USE_SOURCE_PERMISSIONS
  REGEX "\\.(cc|h)$|CMakeLists.txt$|/check$|/(agents|report|sshd|vendor-clients)\\.sh$" EXCLUDE)

file(CREATE_LINK ../${home}/sandbox-matrix ${CMAKE_CURRENT_BINARY_DIR}/sandbox-matrix SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sandbox-matrix DESTINATION bin)

install(FILES sandbox-matrix.1 DESTINATION share/man/man1)
install(FILES completion.sh DESTINATION share/bash-completion/completions RENAME sandbox-matrix)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
  DESTINATION share/doc/sandbox-matrix)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/sandbox-matrix)

set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_CONTACT "The sandbox-matrix maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "test suite that measures how well sandboxes isolate code")
set(CPACK_PACKAGE_DESCRIPTION
  "Runs one CTest test for each sandbox product and probe, and gates CI on regressions.")
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "cmake (>= 3.25)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "strace")
# Only suggested: apt's runc would remove Docker CE.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ansible-core, bubblewrap, qemu-system-x86, runc, runsc")
include(CPack)
