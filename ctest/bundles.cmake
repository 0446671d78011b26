# Half of the time to compile a folder goes into the libraries' headers and templates, which are the
# same for all. With MATRIX_BUNDLES the folders of a bundle are compiled as one unit, so file-local
# names must be unique within it. A folder that no bundle names is compiled alone.
#
# A program gets a bundle whole, so a bundle holds only folders that the same programs link.

# A bundle takes over a gigabyte to compile, so a small machine compiles fewer at once.
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR bundles_at_once "1 + ${megabytes} / 2500")
set_property(GLOBAL APPEND PROPERTY JOB_POOLS bundles=${bundles_at_once})

function(matrix_bundle name)
  if(NOT MATRIX_BUNDLES)
    return()
  endif()
  add_library(bundle_${name} STATIC)
  set_target_properties(bundle_${name} PROPERTIES JOB_POOL_COMPILE bundles)
  # GCC would spend up to a tenth of its time on collecting garbage.
  target_compile_options(bundle_${name} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
  foreach(folder IN LISTS ARGN)
    if(NOT EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      message(FATAL_ERROR "The bundle ${name} names ${folder}, which is no folder of sources")
    endif()
    string(REPLACE "/" "_" target ${folder})
    set(MATRIX_${target}_BUNDLE bundle_${name} PARENT_SCOPE)
  endforeach()
endfunction()

# In every program but the probe.
matrix_bundle(base matrices/support matrices/results fixtures/process)

# In the command and the cells.
matrix_bundle(model
  matrices/declarations matrices/gate matrices/plan matrices/evidence matrices/kernel
  fixtures/sandbox fixtures/keeper fixtures/kernel)

# In the cells.
matrix_bundle(cells
  fixtures/cell fixtures/inspect fixtures/installed
  suites/surface suites/leakage suites/stackability suites/cve suites/patch suites/fuzzing)
# suites/containment is in the cells too, and is large enough to be compiled alone.

# In the command. There are several, so that none needs much memory or holds up the build.
matrix_bundle(reports
  matrices/encoding matrices/qualification matrices/document matrices/report matrices/comparison)
matrix_bundle(command
  fixtures/like fixtures/microvm fixtures/remote fixtures/drivers
  tools/cli tools/evidence tools/hooks tools/keeper tools/lab tools/subcommands tools/try)
matrix_bundle(hardening tools/remedies tools/harden)
