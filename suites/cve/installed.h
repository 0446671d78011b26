#pragma once

#include <functional>
#include <string>

#include "fixtures/cell/fixture.h"
#include "matrices/evidence/evidence.h"
#include "matrices/evidence/status.h"

namespace sm {

// A cell about the engine on this host. It boots the sandbox only where nothing else tells the
// engine's version.
class InstalledEngineCell : public SandboxCell {
 protected:
  // Inconclusive without evidence of `kind`, or without a version that can be read.
  void MeasureBuild(const std::string& kind,
                    const std::function<Finding(const Evidence&, const Build&)>& judge);

 private:
  EngineCheck FindEngine();
};

}  // namespace sm
