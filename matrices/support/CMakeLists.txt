# Reading a fleet's results spends its time here.
matrix_library(HOT DEFINES MATRIX_VERSION="${PROJECT_VERSION}"
  USES fmt::fmt nlohmann_json::nlohmann_json)
