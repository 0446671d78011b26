// Reads the records that concern the kernel: CVE JSON 5, KEV's entries, and Ubuntu's OSV. Only
// versions and dates are taken, and never a link or a description.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "matrices/kernel/cves.h"

namespace sm {

struct KernelRecord {
  enum class Kind {
    kVersions,   // A CVE record about the kernel.
    kRejection,  // It no longer says what it was about.
    kKev,        // An entry of the catalogue, about anything.
    kUbuntu,
  };

  Kind kind = Kind::kVersions;
  std::string id;
  std::string date;          // Of the revision, the rejection or the entry. It may be empty.
  bool only_kernel = false;  // It is surely about the kernel, and about no engine.
  Json facts;                // As they are stored: a KernelVersions, or UbuntuRanges.
};

// Nothing for any other record. `file` is empty for one that a service gave. Throws if it is
// malformed.
std::optional<KernelRecord> ReadKernelRecord(const Json& record, const std::filesystem::path& file);

}  // namespace sm
