schema: 1
known_through: 2026-06-12
source: github.com/libkrun/libkrun at commit 6ed74facc26d, and google/oss-fuzz at 955c6866c152
class: microvm
harnesses: []
