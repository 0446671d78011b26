matrix_library(USES matrices_support)
# Reading a fleet's results spends its time here.
target_compile_options(matrices_results PRIVATE $<$<NOT:$<BOOL:${MATRIX_SANITIZE}>>:-O2>)
