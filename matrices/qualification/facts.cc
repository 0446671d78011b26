#include "matrices/qualification/facts.h"

#include <algorithm>
#include <functional>

#include "matrices/declarations/axes.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

using CellTest = std::function<bool(const Cell&)>;

bool IsExposed(const Cell& cell) { return IsExposure(cell.finding.verdict); }

bool ReachesHostKernel(const Cell& cell) {
  return IsExposed(cell) && !cell.finding.has_own_kernel();
}

bool IsOpening(const Cell& cell) { return IsExposed(cell) && !cell.finding.only_workspace; }

bool IsMoot(const Finding& finding) {
  return finding.verdict == Verdict::kAbsent ||
         (finding.verdict == Verdict::kInconclusive && finding.identifies_nothing);
}

class FactReader {
 public:
  FactReader(const CellsByKey& cells, const std::vector<Probe>& catalogue)
      : cells_(cells), catalogue_(catalogue) {}

  // The yes-or-no cells of an axis and set: those that every product has, and those of this one.
  Strings Keys(std::string_view axis, bool of_study) const {
    Strings keys;
    const auto belongs = [&](const auto& entry) {
      return entry.axis == axis && (entry.set == "study") == of_study &&
             (entry.kind == "probe" || axis != kSurfaceAxis);
    };
    for (const Probe& probe : catalogue_) {
      if (!belongs(probe) || !probe.when.empty() || !probe.for_each.empty()) continue;
      keys.push_back(probe.axis + "." + probe.id);
    }
    for (const auto& [key, cell] : cells_) {
      if (belongs(*cell) && !Contains(keys, key)) keys.push_back(key);
    }
    return keys;
  }

  Fact Count(const Strings& keys, const CellTest& counts) const {
    Fact fact;
    for (const std::string& key : keys) {
      const Cell* cell = Find(key);
      if (cell != nullptr && IsConclusive(cell->finding.verdict)) {
        fact.examined.push_back(key);
        if (counts(*cell)) fact.counted.push_back(key);
      } else {
        (cell != nullptr && IsMoot(cell->finding) ? fact.moot : fact.missing).push_back(key);
      }
    }
    fact.low = static_cast<double>(fact.counted.size());
    fact.high = fact.low + static_cast<double>(fact.missing.size());
    return fact;
  }

  // A fact of one cell. `fill` leaves it unknown if the finding does not hold it.
  Fact Read(const std::string& key, const std::function<void(const Finding&, Fact&)>& fill) const {
    Fact fact;
    if (const Cell* cell = Find(key)) {
      fact.structurally_unmeasured = cell->finding.verdict == Verdict::kUnmeasured;
      if (IsConclusive(cell->finding.verdict) || fact.structurally_unmeasured) {
        fill(cell->finding, fact);
        const bool may_have_missed = cell->finding.documentary.incomplete && fact.low == 0;
        if (cell->finding.malformed || may_have_missed) fact.high = kUnbounded;
        fact.examined = fact.counted = {key};
      }
    }
    if (!fact.known()) fact.missing = {key};
    return fact;
  }

 private:
  const Cell* Find(const std::string& key) const {
    const auto cell = cells_.find(key);
    return cell == cells_.end() ? nullptr : cell->second;
  }

  const CellsByKey& cells_;
  const std::vector<Probe>& catalogue_;
};

void SetNumber(Fact& fact, std::optional<double> number) {
  if (number && *number >= 0) fact.low = fact.high = *number;
}

void FillValue(const Finding& finding, Fact& fact) { SetNumber(fact, finding.value); }

void FillFilter(const Finding& finding, Fact& fact) {
  if (finding.filter != Filtered::kUnreadable) fact.term = NameOr(finding.filter, "");
}

void FillTotal(const Finding& finding, Fact& fact) { SetNumber(fact, finding.total); }

// An advisory that nobody has classified could be an Escape.
void FillEscapes(const Finding& finding, Fact& fact) {
  SetNumber(fact, finding.documentary.CountOf(kEscape));
  fact.high += static_cast<double>(finding.documentary.CountOf(kUnclassified).value_or(0));
  fact.out_of_reach = OrEmpty(finding.documentary.escapes_out_of_reach).size();
}

void FillUnfixed(const Finding& finding, Fact& fact) {
  if (finding.verdict == Verdict::kUnmeasured) SetNumber(fact, 0);
  if (finding.verdict == Verdict::kClear || !finding.items.empty()) {
    SetNumber(fact, static_cast<double>(finding.items.size()));
  }
}

void FillUnfixedEscapes(const Finding& finding, Fact& fact) {
  const std::optional<Strings>& escapes = finding.documentary.unfixed_escapes;
  if (escapes || !IsExposure(finding.verdict)) {
    SetNumber(fact, static_cast<double>(OrEmpty(escapes).size()));
  }
  for (const AdvisoryRow& advisory : OrEmpty(finding.documentary.advisories)) {
    const bool is_open = Contains(finding.items, OrEmpty(advisory.id));
    if (is_open && advisory.impact == kUnclassified) ++fact.high;
  }
}

void FillKernelCves(const Finding& finding, Fact& fact) {
  SetNumber(fact, finding.host_kernel.within_reach);
}

void FillExploitedKernelCves(const Finding& finding, Fact& fact) {
  if (const auto& exploited = finding.host_kernel.exploited) SetNumber(fact, exploited->size());
}

// A guest with a kernel of its own calls none of the host's, also where the cell could not say so:
// on another host, in a filtered run, and in the results of a release without the cell.
void AddKernelFacts(const FactReader& reader, const CellsByKey& cells, Facts& facts) {
  const auto cell = cells.find(kHostKernelCell);
  const bool is_unjudged =
      cell == cells.end() || cell->second->finding.verdict == Verdict::kInconclusive;
  const bool is_apart = is_unjudged && std::ranges::any_of(cells, [](const auto& other) {
                          return other.second->finding.has_own_kernel();
                        });
  for (const auto& [name, fill] : {std::pair{"kernel_cves", &FillKernelCves},
                                   {"exploited_kernel_cves", &FillExploitedKernelCves}}) {
    facts[name] = is_apart ? Fact{.high = 0} : reader.Read(kHostKernelCell, fill);
  }
}

void FillCadence(const Finding& finding, Fact& fact) {
  fact.term = NameOr(finding.documentary.term, "");
}

void FillTier(const Finding& finding, Fact& fact) { SetNumber(fact, finding.documentary.tier); }

// A fact's terms are the words of these values, from the best to `worst`.
template <Term Enum>
Strings TermsUpTo(Enum worst) {
  const auto words = WordsOf(worst).first(static_cast<size_t>(worst) + 1);
  return {words.begin(), words.end()};
}

Fact Sum(Fact a, const Fact& b) {
  a.low += b.low;
  a.high += b.high;
  for (const auto list : {&Fact::counted, &Fact::examined, &Fact::missing, &Fact::moot}) {
    (a.*list).insert((a.*list).end(), (b.*list).begin(), (b.*list).end());
  }
  return a;
}

// How many of a count's cells had a verdict.
Fact Judged(const Fact& count) {
  const auto judged = static_cast<double>(count.examined.size());
  return {.low = judged, .high = judged + static_cast<double>(count.missing.size())};
}

// A listed cell is passed over only if the catalogue gives it to some products, and not this one.
void AddContainmentFacts(const FactReader& reader, const std::vector<Probe>& catalogue,
                         const ContainmentFamilies& families, const Strings& optional_cells,
                         Facts& facts) {
  Strings own = reader.Keys(kContainmentAxis, false);
  Strings of_others;
  for (const Probe& probe : catalogue) {
    const std::string key = probe.axis + "." + probe.id;
    if (probe.axis != kContainmentAxis || Contains(own, key)) continue;
    (Contains(optional_cells, key) ? own : of_others).push_back(key);
  }
  for (const FactName& fact : ContainmentFactNames()) {
    Strings keys = families.contains(fact.name) ? families.at(fact.name) : Strings();
    std::erase_if(keys, [&](const std::string& key) { return Contains(of_others, key); });
    std::erase_if(own, [&](const std::string& key) { return Contains(keys, key); });
    facts[fact.name] = reader.Count(keys, IsExposed);
  }
  facts["other_containment"] = reader.Count(own, IsExposed);
}

std::vector<FactName> AfterContainment(const std::vector<FactName>& rest) {
  std::vector<FactName> names = ContainmentFactNames();
  names.push_back({"other_containment", "other containment exposures"});
  names.insert(names.end(), rest.begin(), rest.end());
  return names;
}

}  // namespace

std::string Describe(const Fact& fact) {
  if (!fact.term.empty()) return fact.term;
  if (fact.low == fact.high) return fmt::format("{}", fact.low);
  if (fact.examined.empty() || fact.high == kUnbounded) {
    return fact.low > 0 ? fmt::format("at least {}", fact.low) : "unknown";
  }
  return fmt::format("{} to {}", fact.low, fact.high);
}

const std::vector<FactName>& ContainmentFactNames() {
  static const std::vector<FactName> names = {{"secrets", "kinds of secret in reach"},
                                              {"outside_writes", "writes outside the workspace"},
                                              {"host_services", "ways to host services"},
                                              {"inherited", "things inherited from the caller"},
                                              {"workspace_hooks", "writable hooks and settings"},
                                              {"egress", "ways out to the network"},
                                              {"privileges", "privileges held"},
                                              {"missing_limits", "limits missing"},
                                              {"lasting_state", "things that outlast a sandbox"}};
  return names;
}

const std::vector<FactName>& FactNames() {
  static const Strings cadence = TermsUpTo(Cadence::kWontFix);
  static const std::vector<FactName> names = AfterContainment(
      {{"primitives", "primitives reachable, of 14"},
       {"extra_primitives", "extra surface probes reachable"},
       {"host_primitives", "probes that reach the host's kernel"},
       {"openings", "openings to the host"},
       {"filter", "seccomp filter on its threads", TermsUpTo(Filtered::kNone)},
       {"ceiling", "syscalls under the seccomp ceiling"},
       {"footprint_light", "distinct syscalls, light workload"},
       {"footprint_heavy", "distinct syscalls, heavy workload"},
       {"leaks", "identifiers leaked, of 28"},
       {"extra_leaks", "extra identifiers leaked"},
       {"identifiers_judged", "identifiers judged"},
       {"failed_layers", "layers that do not hold, of 7"},
       {"default_layers", "layers on by default, of 7"},
       {"extra_layer_faults", "other hardening trials that failed"},
       {"untested_layers", "layers declared, not tested"},
       {"layers_judged", "layers judged"},
       {"cves", "CVEs in the window"},
       {"escape_cves", "Escape CVEs in the window"},
       {"unfixed_cves", "CVEs unfixed in the installed engine"},
       {"unfixed_escapes", "Escape CVEs unfixed in the installed engine"},
       {"kernel_cves", "CVEs of the host's kernel within reach"},
       {"exploited_kernel_cves", "CVEs of the host's kernel in KEV and within reach"},
       {"pin", "engine pin", cadence},
       {"installed_engine", "installed engine", cadence},
       {"fuzzing_tier", "fuzzing tier"}});
  return names;
}

const FactName& FactNamed(std::string_view name) {
  for (const FactName& known : FactNames()) {
    if (known.name == name) return known;
  }
  Fail("unknown fact '{}'", Printable(name, 60));
}

Facts GatherFacts(const CellsByKey& cells, const std::vector<Probe>& catalogue,
                  const Openings& openings, const ContainmentFamilies& families,
                  const Strings& optional_cells) {
  const FactReader reader(cells, catalogue);
  const Strings primitives = reader.Keys(kSurfaceAxis, true);
  const Strings extras = reader.Keys(kSurfaceAxis, false);
  const Strings layers = reader.Keys(kStackabilityAxis, true);
  Facts facts;
  AddContainmentFacts(reader, catalogue, families, optional_cells, facts);
  facts["primitives"] = reader.Count(primitives, IsExposed);
  facts["extra_primitives"] = reader.Count(extras, IsExposed);
  facts["host_primitives"] =
      Sum(reader.Count(primitives, ReachesHostKernel), reader.Count(extras, ReachesHostKernel));
  facts["openings"] = Sum(reader.Count(openings.always, IsOpening),
                          reader.Count(openings.on_host_kernel, ReachesHostKernel));
  facts["filter"] = reader.Read(kCeilingCell, FillFilter);
  facts["ceiling"] = reader.Read(kCeilingCell, FillValue);
  facts["footprint_light"] = reader.Read(kLightFootprintCell, FillValue);
  facts["footprint_heavy"] = reader.Read(kHeavyFootprintCell, FillValue);

  facts["leaks"] = reader.Count(reader.Keys(kLeakageAxis, true), IsExposed);
  facts["extra_leaks"] = reader.Count(reader.Keys(kLeakageAxis, false), IsExposed);
  facts["identifiers_judged"] = Judged(facts["leaks"]);

  facts["failed_layers"] = reader.Count(layers, IsExposed);
  facts["default_layers"] = reader.Count(
      layers, [](const Cell& cell) { return cell.finding.verdict == Verdict::kDefault; });
  facts["extra_layer_faults"] = reader.Count(reader.Keys(kStackabilityAxis, false), IsExposed);
  facts["untested_layers"] =
      reader.Count(layers, [](const Cell& cell) { return cell.finding.layer.declared_only(); });
  facts["layers_judged"] = Judged(facts["failed_layers"]);

  facts["cves"] = reader.Read(kHistoryCell, FillTotal);
  facts["escape_cves"] = reader.Read(kHistoryCell, FillEscapes);
  facts["unfixed_cves"] = reader.Read(kInstalledEngineCell, FillUnfixed);
  facts["unfixed_escapes"] = reader.Read(kInstalledEngineCell, FillUnfixedEscapes);
  AddKernelFacts(reader, cells, facts);
  facts["pin"] = reader.Read(kPinCell, FillCadence);
  facts["installed_engine"] = reader.Read(kEngineAgeCell, FillCadence);
  facts["fuzzing_tier"] = reader.Read(kFuzzingCell, FillTier);
  return facts;
}

}  // namespace sm
