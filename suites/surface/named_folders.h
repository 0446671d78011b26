// Shares of the workspace and of the stand-in home, under names that stay when the folders move.
#pragma once

#include <string>
#include <vector>

#include "fixtures/inspect/boundary_case.h"
#include "fixtures/sandbox/surroundings.h"
#include "matrices/gate/mounts.h"

namespace sm {

// Sets the case's `named` and `workspace_holds_home`. It needs the case's `state_folder`.
void NameFolders(const Product& product, const Surroundings& around, BoundaryCase& boundary);

// "{workspace}/src" for a path in the workspace. Any other path stays as it is.
std::string WithFolderName(const std::string& path, const std::vector<NamedFolder>& named);

bool IsInWorkspace(const std::string& path, const std::vector<NamedFolder>& named);

// A name does not show which share it lies in. So a named folder that the guest has through a share
// above it gets an entry of its own, which then tells the gate what a lost cover would lay open.
Shares WithFolderNames(Shares shares, const std::vector<NamedFolder>& named);

}  // namespace sm
