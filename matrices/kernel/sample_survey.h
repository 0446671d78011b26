// For tests: the shipped list on made-up kernels.
#pragma once

#include <string>

#include "matrices/kernel/entry_points.h"
#include "matrices/kernel/survey.h"
#include "matrices/support/error.h"

namespace sm {

inline const KernelCveList& ShippedKernelCves() {
  static const KernelCveList list = LoadKernelCves({});
  return list;
}

inline KernelSurvey SurveyOf(const std::string& release,
                             const KernelCveList& list = ShippedKernelCves()) {
  return SurveyKernel(list, UpstreamKernel(release));
}

// As if nothing were fixed.
inline KernelSurvey SurveyOfUnreadableKernel() {
  return SurveyKernel(ShippedKernelCves(), IdentifyKernel("5.14.0-427.el9.x86_64", "", ""));
}

// For a guest that has no capability, and so can neither mount nor open a packet socket.
inline bool NeedsUserNamespace(const KernelCve& cve) {
  const EntryPoint& entry_point = EntryPointNamed(cve.entry_point);
  return !cve.capability.empty() || !entry_point.capability.empty() ||
         Contains(entry_point.probes, "mount_tmpfs");
}

inline const SurveyedCve& CveIn(const KernelSurvey& survey, const std::string& id) {
  for (const SurveyedCve& one : survey.cves) {
    if (one.cve.id == id) return one;
  }
  Fail("the list has no {}", id);
}

inline std::string StatusIn(const KernelSurvey& survey, const std::string& id) {
  return std::string(NameOf(CveIn(survey, id).assessment.status));
}

}  // namespace sm
