// A product's exposures, with the gravest first. This orders findings, and is no score.
#pragma once

#include <string>
#include <vector>

#include "matrices/qualification/analysis.h"

namespace sm {

// From the gravest. Those before kUnfixedEscape do harm with no bug needed.
enum class Concern {
  kOpening,
  kSecret,
  kOutsideWrite,
  kHostService,
  kInherited,
  kUnfixedEscape,
  kHostKernel,
  kOther,
  kOwnKernel,
  kIdentifier,
};

// The exposures of one concern.
struct WorstFinding {
  Concern concern = Concern::kOther;
  std::string title;               // As in "Reaches the host's kernel".
  std::vector<const Cell*> cells;  // In the catalogue's order, after the kernel's CVEs.
  Strings names;                   // One for each cell, but for unfixed Escapes one for each CVE.

  // These are never cut short or folded away.
  bool is_grave() const { return concern <= Concern::kUnfixedEscape; }
};

// Each of the product's exposures is in exactly one, whether or not a baseline accepts it.
std::vector<WorstFinding> WorstFindings(const Analysis& analysis, const ProductView& view);

// The cells that would be grave findings if exposed, and that ran but gave no verdict.
std::vector<const Cell*> UndecidedGraveCells(const ProductView& view);
inline constexpr const char* kNotRuledOut = "Not ruled out";

// Also for a cell that is no exposure, such as a measurement that passed its bound.
Concern ConcernOf(const ProductView& view, const Cell& cell);

// A reachable primitive or device that a kernel of the sandbox's own answers, not the host's.
bool ReachesOnlyOwnKernel(const Cell& cell);

}  // namespace sm
