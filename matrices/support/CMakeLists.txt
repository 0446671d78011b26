matrix_library(USES fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(matrices_support PRIVATE MATRIX_VERSION="${PROJECT_VERSION}")
# Reading a fleet's results spends its time here.
target_compile_options(matrices_support PRIVATE $<$<NOT:$<BOOL:${MATRIX_SANITIZE}>>:-O2>)
