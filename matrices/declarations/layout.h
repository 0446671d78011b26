#pragma once

#include "matrices/declarations/settings.h"

namespace sm {

// Throws, with a line for each, if the operator's folder has files or links that were evidently
// meant for the suite and that it would not read. Other tools' files are let be.
void CheckConfigLayout(const Settings& settings);

}  // namespace sm
