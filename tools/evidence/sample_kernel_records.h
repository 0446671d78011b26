// For tests: made-up records of the kernel, in the shapes that their sources give.
#pragma once

#include <string>

#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// `backports` are pairs of "<first> <end>", which the CNA states in the first block alone.
inline Json KernelCnaRecord(const std::string& id, const std::string& introduced,
                            const Strings& fixes, const Strings& backports = {}) {
  Json by_commit = {{"product", "Linux"},
                    {"vendor", "Linux"},
                    {"repo", "https://git.kernel.org/pub/scm/linux/kernel/git/stable/linux.git"},
                    {"defaultStatus", "unaffected"}};
  Json by_release = by_commit;
  by_release["defaultStatus"] = "affected";
  by_commit["versions"] = {{{"version", "1da177e4c3f4"},
                            {"lessThan", "0123456789ab"},
                            {"status", "affected"},
                            {"versionType", "git"}}};
  for (const std::string& pair : backports) {
    by_commit["versions"].push_back(
        {{"version", Split(pair)[0]}, {"lessThan", Split(pair)[1]}, {"status", "affected"}});
  }
  by_release["versions"] = {{{"version", introduced}, {"status", "affected"}},
                            {{"version", "0"}, {"lessThan", introduced}, {"status", "unaffected"}}};
  for (const std::string& fix : fixes) {
    const std::string end =
        Split(fix, ".").size() == 2 ? "*" : fix.substr(0, fix.rfind('.')) + ".*";
    by_release["versions"].push_back(
        {{"version", fix}, {"lessThanOrEqual", end}, {"status", "unaffected"}});
  }
  return {{"cveMetadata", {{"cveId", id}, {"state", "PUBLISHED"}}},
          {"containers", {{"cna", {{"affected", {by_commit, by_release}}}}}}};
}

// As another CNA writes it: one range, and no stable fixes.
inline Json OtherCnasRecord(const std::string& id, const std::string& first,
                            const std::string& end) {
  const Json range = {{"version", first}, {"lessThan", end}, {"status", "affected"}};
  const Json product = {
      {"vendor", "Linux"}, {"product", "Kernel"}, {"versions", Json::array({range})}};
  return {{"cveMetadata", {{"cveId", id}, {"state", "PUBLISHED"}}},
          {"containers", {{"cna", {{"affected", Json::array({product})}}}}}};
}

inline Json KevEntry(const std::string& id, const std::string& vendor = "Linux",
                     const std::string& product = "Kernel") {
  return {{"cveID", id},
          {"vendorProject", vendor},
          {"product", product},
          {"dateAdded", "2026-10-01"},
          {"notes", "https://example.org/never-stored"}};
}

inline Json KevCatalogue(const std::vector<Json>& entries) {
  return {
      {"catalogVersion", "2026.10.01"}, {"count", entries.size()}, {"vulnerabilities", entries}};
}

inline Json UbuntuRecord(const std::string& id, const std::string& package,
                         const std::string& fix) {
  const Json events = {{{"introduced", "0"}}, {{"fixed", fix}}};
  return {
      {"id", "UBUNTU-" + id},
      {"modified", "2026-09-17T16:39:15Z"},
      {"upstream", {id}},
      {"affected",
       Json::array({{{"package", {{"ecosystem", "Ubuntu:24.04:LTS"}, {"name", package}}},
                     {"ranges", Json::array({{{"type", "ECOSYSTEM"}, {"events", events}}})}}})}};
}

}  // namespace sm
