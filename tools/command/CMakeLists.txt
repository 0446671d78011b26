matrix_program(sandbox-matrix USES tools_cli)
