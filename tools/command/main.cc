#include "tools/cli/subcommand.h"

int main(int argc, char** argv) { return sm::RunCommandLine(argc, argv); }
