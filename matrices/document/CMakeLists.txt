# Text apart from its format, and the writers of the formats. It knows nothing of results.
matrix_library(USES matrices_encoding matrices_support)
