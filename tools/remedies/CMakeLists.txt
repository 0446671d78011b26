# What `harden` can change, and how each engine says it. Nothing here starts a sandbox.
matrix_library(USES fixtures_keeper matrices_seccomp TESTS_USE fixtures_inspect)
