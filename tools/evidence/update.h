// Asks the public OSV and NVD services for every engine's records. Only this and kernel_update.h go
// to the internet.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "tools/evidence/importer.h"

namespace sm {

struct AdvisoryServices {
  std::string osv_url;
  std::string nvd_url;
  std::string nvd_key;  // Optional.
  std::chrono::seconds timeout{};
  std::function<void(std::chrono::seconds)> sleep;
  std::string kev_url;
  std::string cve_url;
};

// A failed query becomes one of the importer's faults, and its engine keeps its known-through date.
// An empty `only_engine` means all.
void FetchAdvisories(const AdvisoryServices& services, const std::string& only_engine,
                     Importer& importer);

}  // namespace sm
