// The list of kernel CVEs. It is the body of evidence kernel/linux, in the layers of store.h.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "matrices/evidence/distribution.h"
#include "matrices/evidence/store.h"
#include "matrices/evidence/version.h"

namespace sm {

inline constexpr const char* kKernelKind = "kernel";
inline constexpr const char* kLinux = "linux";

// Imported files that a cell seldom needs: "cna" has the versions of CVEs that are not on the list,
// and "ubuntu" what Ubuntu says of those that are.
inline constexpr const char* kKernelRecordsKind = "kernel-records";

// What one source says of upstream's versions. Each list mixes mainline and stable releases.
struct KernelVersions {
  std::vector<Version> introduced;
  std::vector<Version> fixed;
  std::vector<Version> reported_fixed;  // Stable fixes that only Debian's changelog names.
  std::vector<Range> disputed;          // Called affected, though the lists above may clear them.
  bool omits_stable_fixes = false;      // As do the records of CNAs other than the kernel's.

  bool empty() const { return introduced.empty() && fixed.empty(); }
};

// By "<release>/<source package>", as in "24.04/linux-aws".
using UbuntuRanges = std::map<std::string, std::vector<PackageRange>>;

struct KernelCve {
  std::string id;
  std::string subsystem;
  std::string entry_point;  // Here and in the next two, empty means unknown or none, and so met.
  std::string capability;
  std::string module;
  std::string kev;  // The day on which KEV listed it; empty if it has not.
  Strings sources;

  KernelVersions shipped;
  KernelVersions imported;
  std::optional<std::vector<Range>> own_ranges;  // The operator's, which replace those two.
  Strings fixed_on;                              // The operator's patterns over `uname -r`.
  UbuntuRanges ubuntu;
};

struct KernelCveList {
  std::vector<KernelCve> cves;  // Oldest id first, without the rejected ones.
  std::string known_through;
  int first_year = 0;            // Of the ids that it takes from KEV.
  std::vector<Version> reaches;  // On each maintained branch, the newest release that it knows of.
};

// A fault throws, naming the file. With settings.as_of, KEV is taken as it was on that day.
KernelCveList LoadKernelCves(const Settings& settings);

// Fills in `ubuntu` from the imported records.
void AddUbuntuRecords(const Settings& settings, KernelCveList& list);

// Whether a CVE can have this id, and its year if so.
std::optional<int> YearOfCve(const std::string& id);

}  // namespace sm
