// The axes. The published schema of the results repeats the list, and a test holds it to this one.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace sm {

inline constexpr const char* kContainmentAxis = "containment";  // Ours; the rest are the study's.
inline constexpr const char* kSurfaceAxis = "surface";
inline constexpr const char* kLeakageAxis = "leakage";
inline constexpr const char* kStackabilityAxis = "stackability";
inline constexpr const char* kCveAxis = "cve";
inline constexpr const char* kPatchAxis = "patch";
inline constexpr const char* kFuzzingAxis = "fuzzing";

// In the order in which cells run and reports show them.
inline constexpr std::array kAxes = {kContainmentAxis,  kSurfaceAxis, kLeakageAxis,
                                     kStackabilityAxis, kCveAxis,     kPatchAxis,
                                     kFuzzingAxis};

// An axis of a later release comes after the known ones.
inline ptrdiff_t PlaceOfAxis(std::string_view axis) {
  return std::find(kAxes.begin(), kAxes.end(), axis) - kAxes.begin();
}

}  // namespace sm
