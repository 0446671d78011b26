// For tests on real sandboxes: evidence under which no listed CVE is fixed, and changes to runc.
#pragma once

#include <string>

#include "fixtures/testing/operator.h"
#include "matrices/kernel/sample_survey.h"

namespace sm {

// What a guest then reaches says nothing of the real kernel, and all about the sandbox.
inline void CallEveryKernelCveUnfixed(const Operator& user) {
  std::string cves;
  for (const KernelCve& cve : ShippedKernelCves().cves)
    cves += "  " + cve.id + ": {affected: ['*']}\n";
  user.WriteConfig("evidence/kernel/linux.yaml", "schema: 1\ncves:\n" + cves);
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
