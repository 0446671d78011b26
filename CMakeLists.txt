cmake_minimum_required(VERSION 3.25)
project(sandbox-matrix VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(FATAL_ERROR "sandbox-matrix supports Linux on x86-64 only, and this is "
    "${CMAKE_SYSTEM_NAME} on ${CMAKE_SYSTEM_PROCESSOR}: the probes use the x86 syscall entries and CPUID.")
endif()

option(MATRIX_TESTS "Build the project's own tests" OFF)
option(MATRIX_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${MATRIX_WERROR})
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
include_directories(${PROJECT_SOURCE_DIR})

find_package(Threads REQUIRED)
find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(capng REQUIRED IMPORTED_TARGET libcap-ng)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)
find_package(CLI11 REQUIRED)
if(MATRIX_TESTS)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  find_package(rapidcheck REQUIRED)
endif()

include(ctest/targets.cmake)
foreach(place guest_probes matrices fixtures suites tools)
  matrix_add_folders(${place})
endforeach()

# The programs find the declarations beside themselves, so a copy of them runs anywhere.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/matrices/data ${PROJECT_BINARY_DIR}/data SYMBOLIC)

enable_testing()
include(ctest/cells.cmake)
