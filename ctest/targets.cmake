# One folder, one target. A folder's CMakeLists.txt calls one of the functions below; its sources
# are the folder's *.cc files, and its target is named <place>_<folder>. Where the folder is in a
# bundle (see bundles.cmake), that name is an alias of the bundle.

# Everything that a measurement needs, and none of the project's own tests.
add_custom_target(suite)
add_custom_target(unit_tests)

set(MATRIX_guest_probes_MAY_USE "guest_probes_")
set(MATRIX_matrices_MAY_USE "matrices_")
set(MATRIX_fixtures_MAY_USE "matrices_|fixtures_|guest_probes_wire")
set(MATRIX_suites_MAY_USE "matrices_|fixtures_|guest_probes_wire")
set(MATRIX_tools_MAY_USE ".")

function(matrix_add_folders place)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${place}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Sets `result` to the library that holds the code of `target`: its bundle, or else itself.
function(_matrix_library_of target result)
  if(MATRIX_${target}_BUNDLE)
    set(target ${MATRIX_${target}_BUNDLE})
  endif()
  set(${result} ${target} PARENT_SCOPE)
endfunction()

# Sets `target`, `library` and `sources` for the current folder, and refuses a dependency that runs
# against the flow of data.
macro(_matrix_read_folder)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" target ${folder})
  _matrix_library_of(${target} library)
  string(REGEX REPLACE "/.*" "" place ${folder})
  foreach(used IN LISTS arg_USES)
    if(used MATCHES "^(guest_probes|matrices|fixtures|suites|tools)_"
       AND NOT used MATCHES "^(${MATRIX_${place}_MAY_USE})")
      message(FATAL_ERROR "${folder} may not use ${used}")
    endif()
  endforeach()
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
endmacro()

# For code whose speed does not matter: the tests, and everything under the sanitizers.
function(_matrix_compile_quickly target)
  target_compile_options(${target} PRIVATE -O0)
  target_precompile_headers(${target} REUSE_FROM precompiled)
  # The headers must see the macros that they were precompiled with.
  target_compile_definitions(${target} PRIVATE
    $<TARGET_PROPERTY:precompiled,INTERFACE_COMPILE_DEFINITIONS>)
  target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:precompiled,INTERFACE_COMPILE_OPTIONS>)
endfunction()

# matrix_tests(<libraries>...)
# Builds the folder's *_e2e_test.cc into tests/e2e, *_lab_test.cc into tests/lab, and its other
# *_test.cc into tests/unit.
function(matrix_tests)
  if(NOT MATRIX_TESTS)
    return()
  endif()
  _matrix_read_folder()
  file(GLOB unit CONFIGURE_DEPENDS *_test.cc)
  list(FILTER unit EXCLUDE REGEX "_(e2e|lab)_test\\.cc$")
  file(GLOB e2e CONFIGURE_DEPENDS *_e2e_test.cc)
  file(GLOB lab CONFIGURE_DEPENDS *_lab_test.cc)
  foreach(kind unit e2e lab)
    if(NOT ${kind})
      continue()
    endif()
    set(test ${target}_${kind}_test)
    add_executable(${test} ${${kind}})
    _matrix_compile_quickly(${test})
    target_link_libraries(${test} PRIVATE ${ARGN} matrices_testing GTest::gmock_main)
    # Nothing refers to a driver by name, so a test that uses them needs the whole library.
    if(fixtures_drivers IN_LIST ARGN)
      _matrix_library_of(fixtures_drivers drivers)
      target_sources(${test} PRIVATE $<TARGET_OBJECTS:${drivers}>)
    endif()
    set_target_properties(${test} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/${kind})
    if(kind STREQUAL "unit")
      add_dependencies(unit_tests ${test})
    else()
      target_link_libraries(${test} PRIVATE fixtures_testing)
      add_dependencies(${test} suite)
    endif()
  endforeach()
endfunction()

# matrix_library([TEST_ONLY | HOT] [DEFINES <macros>...] [USES <libraries>...]
#                [TESTS_USE <libraries>...])
# A HOT library is optimised further.
function(matrix_library)
  cmake_parse_arguments(arg "TEST_ONLY;HOT" "" "DEFINES;USES;TESTS_USE" ${ARGN})
  if(arg_TEST_ONLY AND NOT MATRIX_TESTS)
    return()
  endif()
  _matrix_read_folder()
  if(library STREQUAL target)
    add_library(${target} STATIC)
  else()
    add_library(${target} ALIAS ${library})
  endif()
  target_sources(${library} PRIVATE ${sources})
  target_compile_definitions(${library} PRIVATE ${arg_DEFINES})
  foreach(used IN LISTS arg_USES)
    _matrix_library_of(${used} used)
    if(NOT used STREQUAL library)
      target_link_libraries(${library} PUBLIC ${used})
    endif()
  endforeach()
  if(arg_TEST_ONLY OR (MATRIX_SANITIZE AND NOT MATRIX_FUZZ))
    _matrix_compile_quickly(${library})
  elseif(arg_HOT AND NOT MATRIX_SANITIZE)
    target_compile_options(${library} PRIVATE -O2)
  endif()
  matrix_tests(${target} ${arg_TESTS_USE})
endfunction()

# matrix_plugins(INTO <program> [USES <libraries>...] [TESTS_USE <libraries>...])
# A library whose files register themselves (drivers, subcommands, cells), linked whole into a
# program. Test it through that program, or keep its logic in files that register nothing.
function(matrix_plugins)
  cmake_parse_arguments(arg "" "INTO" "USES;TESTS_USE" ${ARGN})
  matrix_library(USES ${arg_USES} TESTS_USE ${arg_TESTS_USE})
  _matrix_read_folder()
  set_property(GLOBAL APPEND PROPERTY MATRIX_PLUGINS_${arg_INTO} ${library})
endfunction()

# matrix_program(<name> [TEST_ONLY] [USES <libraries>...] [TESTS_USE <libraries>...])
# A program in the build folder. Its tests are linked with its libraries, not with its sources.
function(matrix_program name)
  cmake_parse_arguments(arg "TEST_ONLY" "" "USES;TESTS_USE" ${ARGN})
  if(arg_TEST_ONLY AND NOT MATRIX_TESTS)
    return()
  endif()
  _matrix_read_folder()
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${arg_USES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(arg_TEST_ONLY)
    _matrix_compile_quickly(${name})
  else()
    add_dependencies(suite ${name})
  endif()
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]] CALL _matrix_link_plugins ${name})")
  matrix_tests(${arg_USES} ${arg_TESTS_USE})
endfunction()

function(_matrix_link_plugins program)
  get_property(plugins GLOBAL PROPERTY MATRIX_PLUGINS_${program})
  list(REMOVE_DUPLICATES plugins)
  foreach(plugin IN LISTS plugins)
    target_link_libraries(${program} PRIVATE ${plugin})
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:${plugin}>)
  endforeach()
endfunction()
