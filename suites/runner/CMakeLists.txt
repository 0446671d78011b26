matrix_program(sandbox-matrix-cells USES fixtures_cell)
