// The fuzzing axis.
#pragma once

#include <map>
#include <string>

#include "matrices/evidence/evidence.h"
#include "matrices/results/cell.h"

namespace sm {

inline constexpr int kNoFuzzingTier = 3;

// 1: scheduled runs with a public dashboard. 2: a harness in the tree. 3: neither. Enrolment in
// OSS-Fuzz moves no tier, since it does not show that the build still works.
int FuzzingTier(const Json& posture, const std::string& day);

// The fuzzing posture of each engine that has the class microvm.
std::map<std::string, Json> LoadMicrovmFuzzing(const Settings& settings);

// Below tier 1, exposed by each maturity step that is missing.
Finding JudgeFuzzing(const Evidence& evidence, const std::map<std::string, Json>& microvms);

}  // namespace sm
