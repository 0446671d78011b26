#pragma once

#include <filesystem>
#include <optional>

#include "matrices/evidence/status.h"
#include "matrices/evidence/version.h"

namespace sm {

// The dpkg or RPM package that holds this program. None unless the package has the program's own
// upstream version: the changelog of a bundle, or of a package whose file was replaced, is about
// other code.
std::optional<Package> FindPackage(const std::filesystem::path& program, const Version& version);

}  // namespace sm
