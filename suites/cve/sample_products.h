// For tests on real sandboxes: CVEs that no kernel has fixed, and changes to runc.
#pragma once

#include <string>

#include "fixtures/testing/operator.h"
#include "matrices/kernel/sample_survey.h"

namespace sm {

// A made-up CVE with the preconditions of a listed one. No changelog or record clears it.
inline std::string TwinOf(std::string id) { return id.replace(0, 5, "CVE-3"); }

// What a guest reaches of the twins says nothing of the real kernel, and all about the sandbox.
inline void AddUnfixedTwins(const Operator& user) {
  Json cves;
  for (const KernelCve& cve : ShippedKernelCves().cves) {
    Json& twin = cves[TwinOf(cve.id)] = {{"affected", {"*"}}, {"entry_point", cve.entry_point}};
    if (!cve.capability.empty()) twin["capability"] = cve.capability;
    if (!cve.module.empty()) twin["module"] = cve.module;
    if (!cve.kev.empty()) twin["kev"] = cve.kev;
  }
  user.WriteConfig("evidence/kernel/linux.yaml", DumpJson({{"schema", 1}, {"cves", cves}}, 1));
}

// The listed CVEs whose twins the finding has.
inline Strings TwinsIn(const Finding& finding) {
  Strings ids;
  for (const KernelCve& cve : ShippedKernelCves().cves) {
    if (Contains(finding.items, TwinOf(cve.id))) ids.push_back(cve.id);
  }
  return ids;
}

// `rules` are the items of a YAML list.
inline std::string RuncRefusing(const std::string& rules) {
  return "extends: runc\nspec: {linux: {seccomp: {defaultAction: SCMP_ACT_ALLOW, architectures: "
         "[SCMP_ARCH_X86_64, SCMP_ARCH_X86], syscalls: [" +
         rules + "]}}}\n";
}

inline std::string RuleAgainstNewUsers(const std::string& call) {
  return "{names: [" + call +
         "], action: SCMP_ACT_ERRNO, args: [{index: 0, op: SCMP_CMP_MASKED_EQ, "
         "value: 268435456, valueTwo: 268435456}]}, {names: [clone3], action: SCMP_ACT_ERRNO, "
         "errnoRet: 38}";
}

inline std::string RuncWithoutUserNamespaces() {
  return RuncRefusing(RuleAgainstNewUsers("unshare, clone"));
}

}  // namespace sm
