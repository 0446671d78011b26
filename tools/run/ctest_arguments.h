// What the hooks need to know of ctest's command line, which CTest does not pass on.
#pragma once

#include "matrices/support/text.h"

namespace sm {

struct CtestArguments {
  bool only_lists = false;
  bool reruns_failed = false;
  bool changes_folder = false;  // It left the folder in which it was started.
  Strings filter;               // The options that select tests, with their values.
};

CtestArguments ReadCtestArguments(const Strings& arguments);

}  // namespace sm
