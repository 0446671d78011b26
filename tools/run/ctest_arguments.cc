#include "tools/run/ctest_arguments.h"

namespace sm {

CtestArguments ReadCtestArguments(const Strings& arguments) {
  const Strings selecting = {"-R",
                             "--tests-regex",
                             "-E",
                             "--exclude-regex",
                             "-L",
                             "--label-regex",
                             "-LE",
                             "--label-exclude",
                             "-I",
                             "--tests-information",
                             "--tests-from-file",
                             "--exclude-from-file"};
  CtestArguments read;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const std::string option = argument.substr(0, argument.find('='));
    if (option == "-N" || option == "--show-only" || option == "--print-labels") {
      read.only_lists = true;
    } else if (option == "--test-dir" || option == "--preset") {
      read.changes_folder = true;
    } else if (option == "--rerun-failed") {
      read.reruns_failed = true;
      read.filter.push_back(argument);
    } else if (Contains(selecting, option)) {
      read.filter.push_back(argument);
      if (option == argument && i + 1 < arguments.size()) read.filter.push_back(arguments[++i]);
    }
  }
  return read;
}

}  // namespace sm
