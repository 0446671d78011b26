// products/hardened-<id>.yaml
#pragma once

#include <string>

#include "tools/harden/search.h"

namespace sm {

// The keys that make `hardened` of the original.
std::string FormatKeys(const Settings& settings, const Product& original, const Json& hardened);

// Those, under a comment on what they break and leave open. It has no date, path or measurement, so
// the same input gives the same text.
std::string FormatHardenedFile(const Settings& settings, const Product& original,
                               const RemedyBook& book, const Hardening& hardening);

}  // namespace sm
