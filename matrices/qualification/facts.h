// The figures that rules, orderings and charts take from one product's cells.
#pragma once

#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "matrices/declarations/catalogue.h"
#include "matrices/results/cell.h"

namespace sm {

// The cells that facts are read from by name.
inline constexpr const char* kCeilingCell = "surface.seccomp-ceiling";
inline constexpr const char* kLightFootprintCell = "surface.syscall-footprint-light";
inline constexpr const char* kHeavyFootprintCell = "surface.syscall-footprint-heavy";
inline constexpr const char* kHistoryCell = "cve.history";
inline constexpr const char* kInstalledEngineCell = "cve.installed-engine";
inline constexpr const char* kHostKernelCell = "cve.host-kernel";
inline constexpr const char* kPinCell = "patch.pin";
inline constexpr const char* kEngineAgeCell = "patch.installed-engine";
inline constexpr const char* kFuzzingCell = "fuzzing.posture";

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// A number or a term. A number is a range: from what was seen, up to what the cells without a
// verdict could make it. Cells are named "<axis>.<probe>".
struct Fact {
  double low = 0;
  double high = kUnbounded;
  std::string term;  // Empty if unknown, or if the fact is a number.
  Strings counted;   // The cells that make it what it is.
  Strings examined;  // Every cell that had a verdict.
  Strings missing;   // Not run, skipped, inconclusive, unmeasured or in error.
  Strings moot;      // The host has nothing there to expose, so the product earns no credit.
  bool structurally_unmeasured = false;
  size_t out_of_reach =
      0;  // Of the Escapes that it counts, those that need a device which the VM lacks.

  bool known() const { return !term.empty() || low == high; }
};

// "3", "3 to 5", "at least 3", "frozen" or "unknown".
std::string Describe(const Fact& fact);

// What a fact's name means, in the order in which reports show them.
struct FactName {
  std::string name;
  std::string label;
  Strings terms;  // From best to worst; none for a number.
};
const std::vector<FactName>& FactNames();
const FactName& FactNamed(std::string_view name);

// Has every name of FactNames().
using Facts = std::map<std::string, Fact>;

// The surface cells that are a way out with no bug needed.
struct Openings {
  Strings always;
  Strings on_host_kernel;  // Harmless where a kernel of the sandbox's own answers.
};

// The containment cells that each fact counts, by the fact's name.
using ContainmentFamilies = std::map<std::string, Strings>;

// The facts that have such a list. The cells that none lists are counted by "other_containment".
const std::vector<FactName>& ContainmentFactNames();

// One product's cells, by "<axis>.<probe>".
using CellsByKey = std::map<std::string, const Cell*>;

// The catalogue says which cells there should be, and `optional_cells` which further ones the
// product declares.
Facts GatherFacts(const CellsByKey& cells, const std::vector<Probe>& catalogue,
                  const Openings& openings, const ContainmentFamilies& families,
                  const Strings& optional_cells = {});

}  // namespace sm
