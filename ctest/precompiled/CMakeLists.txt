# The libraries' headers, parsed once for all the code that is not optimised. tools/lint hides this
# from clang-tidy, which therefore notices a missing include.
file(CONFIGURE OUTPUT empty.cc CONTENT "")
add_library(precompiled OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/empty.cc)
target_link_libraries(precompiled PUBLIC fmt::fmt nlohmann_json::nlohmann_json GTest::gmock)
target_compile_options(precompiled PRIVATE -O0)
target_precompile_headers(precompiled PRIVATE
  <algorithm> <chrono> <filesystem> <functional> <future> <map> <memory> <optional> <set> <thread>
  <fmt/format.h> <gmock/gmock.h> <nlohmann/json.hpp>)
