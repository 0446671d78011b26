matrix_program(sandbox-matrix-probe USES guest_probes_wire Threads::Threads)
target_compile_options(sandbox-matrix-probe PRIVATE -ffunction-sections -fdata-sections)
target_link_options(sandbox-matrix-probe PRIVATE -static -s -Wl,--gc-sections)
