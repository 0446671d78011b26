// The options of `docker run` as a service of the Compose specification.
#pragma once

#include <string>

#include "tools/remedies/options.h"

namespace sm {

struct ComposeFragment {
  std::string text;  // It names the product's `files` as lying beside it.
  Strings left_out;  // The names of the options that it has no key for.
};

ComposeFragment ComposeFragmentOf(const EngineOptions& options);

}  // namespace sm
