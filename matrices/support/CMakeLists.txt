matrix_library(USES fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(matrices_support PRIVATE MATRIX_VERSION="${PROJECT_VERSION}")
