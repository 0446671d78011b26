matrix_library()
