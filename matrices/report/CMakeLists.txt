# What the report on one host's run says.
matrix_library(USES matrices_document matrices_gate matrices_qualification)
