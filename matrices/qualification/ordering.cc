#include "matrices/qualification/ordering.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "matrices/declarations/axes.h"

namespace sm {
namespace {

constexpr auto kOrderedFacts = std::to_array<std::pair<const char*, const char*>>({
    {kContainmentAxis, "secrets"},
    {kContainmentAxis, "inherited"},
    {kContainmentAxis, "outside_writes"},
    {kContainmentAxis, "host_services"},
    {kSurfaceAxis, "primitives"},
    {kSurfaceAxis, "ceiling"},
    {kSurfaceAxis, "footprint_heavy"},
    {kLeakageAxis, "leaks"},
    {kStackabilityAxis, "failed_layers"},
    {kCveAxis, "escape_cves"},
    {kPatchAxis, "pin"},
    {kPatchAxis, "installed_engine"},
    {kFuzzingAxis, "fuzzing_tier"},
});

double RankOf(const Fact& fact, const FactName& name) {
  if (name.terms.empty()) return fact.low;
  return static_cast<double>(std::find(name.terms.begin(), name.terms.end(), fact.term) -
                             name.terms.begin());
}

void FillOrdering(const std::vector<const Contender*>& members, Ordering& ordering) {
  std::map<double, Tie> ties;
  for (const Contender* member : members) {
    const Fact& fact = member->facts->at(ordering.fact);
    if (fact.examined.empty()) continue;
    if (!fact.known() || fact.structurally_unmeasured) {
      ordering.unranked.push_back(member->product);
      continue;
    }
    Tie& tie = ties[RankOf(fact, FactNamed(ordering.fact))];
    tie.value = Describe(fact);
    tie.products.push_back(member->product);
  }
  for (auto& [rank, tie] : ties) ordering.ties.push_back(std::move(tie));
}

}  // namespace

std::vector<Ordering> OrderProducts(const std::vector<Contender>& contenders) {
  std::map<std::string, std::vector<const Contender*>> classes;
  for (const Contender& contender : contenders) {
    classes[contender.engine_class].push_back(&contender);
  }
  std::vector<Ordering> orderings;
  for (const auto& [axis, fact] : kOrderedFacts) {
    for (const auto& [engine_class, members] : classes) {
      Ordering ordering{.axis = axis, .fact = fact, .engine_class = engine_class};
      FillOrdering(members, ordering);
      if (!ordering.ties.empty() || !ordering.unranked.empty()) {
        orderings.push_back(std::move(ordering));
      }
    }
  }
  return orderings;
}

}  // namespace sm
