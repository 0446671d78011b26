// One build of the kernel, and whose numbers it goes by.
#pragma once

#include <optional>
#include <string>

#include "matrices/evidence/version.h"
#include "matrices/support/text.h"

namespace sm {

struct KernelBuild {
  enum class Maker {
    kUpstream,  // Self-built, or of a distribution that ships upstream's stable releases.
    kDebian,
    kUbuntu,
    kOtherVendor,  // It takes flaws and fixes as backports, which we cannot read.
  };

  std::string release;  // uname -r
  Maker maker = Maker::kOtherVendor;
  std::optional<Version> upstream;  // A vendor's may be unknown, and is only its base.
  std::string package_version;      // Debian's or Ubuntu's.

  // What IdentifyKernel leaves empty.
  std::optional<std::string> changelog;  // Of Debian's package, which may since have been upgraded.
  std::string ubuntu_package;            // As in "24.04/linux-aws".
  Strings installed;                     // The releases of the kernels that this host could boot.
};

// From `uname -r`, `uname -v` and Ubuntu's /proc/version_signature, which may be empty.
KernelBuild IdentifyKernel(const std::string& release, const std::string& version,
                           const std::string& signature);

// For a version that the operator typed. Throws unless it is one of upstream's.
KernelBuild UpstreamKernel(const std::string& typed);

// As in "6.1.0-59-amd64 (Debian's 6.1.195-1)".
std::string Describe(const KernelBuild& build);

}  // namespace sm
