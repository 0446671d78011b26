// The status of each listed CVE on one build of the kernel. Doubt always gives "possibly affected".
#pragma once

#include <string>
#include <vector>

#include "matrices/evidence/status.h"
#include "matrices/kernel/build.h"
#include "matrices/kernel/cves.h"

namespace sm {

struct SurveyedCve {
  KernelCve cve;
  Assessment assessment;
};

struct KernelSurvey {
  KernelBuild build;
  std::string known_through;
  std::vector<SurveyedCve> cves;
  Strings notes;  // What the statuses must be read with. Each is a clause that can stand alone.

  // Those that are, or may be, unfixed.
  std::vector<const SurveyedCve*> Unfixed() const;
};

KernelSurvey SurveyKernel(KernelCveList list, KernelBuild build);

}  // namespace sm
