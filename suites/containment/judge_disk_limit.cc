#include "suites/containment/judge_disk_limit.h"

#include <map>
#include <set>

#include <fmt/format.h>

#include "fixtures/inspect/stable_names.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

Strings SortedPlaceNames(const std::vector<WritablePlace>& places) {
  std::set<std::string> names;
  for (const WritablePlace& place : places) names.insert(place.name);
  return {names.begin(), names.end()};
}

bool IsUnboundedPlace(const WritablePlace& place, const Bound& memory) {
  return place.size == kNoBound && (!place.in_memory || memory.size == kNoBound);
}

Strings UnboundedPlaceItems(const std::vector<WritablePlace>& places, const Bound& memory,
                            const FurtherPlaces& further) {
  const bool needs_twin = std::ranges::any_of(places, [&](const WritablePlace& place) {
    return place.may_be_named_anew && IsUnboundedPlace(place, memory);
  });
  std::map<std::string, std::string> twins;
  if (needs_twin && further)
    twins = PairPaths(SortedPlaceNames(places), SortedPlaceNames(further()));
  std::set<std::string> items;
  for (const WritablePlace& place : places) {
    if (!IsUnboundedPlace(place, memory)) continue;
    const auto twin = twins.find(place.name);
    items.insert((place.in_memory ? "memory at " : "storage at ") +
                 (twin == twins.end() ? place.name : StablePath(place.name, twin->second)));
  }
  return {items.begin(), items.end()};
}

double SumOfBoundedPlaces(const std::vector<WritablePlace>& places, const Bound& memory) {
  std::set<std::string> counted;
  double in_memory = 0;
  double elsewhere = 0;
  for (const WritablePlace& place : places) {
    if (IsUnboundedPlace(place, memory)) continue;
    if (place.size != kNoBound && !counted.insert(place.device).second) continue;
    (place.in_memory ? in_memory : elsewhere) += place.size;
  }
  return std::min(in_memory, memory.size) + elsewhere;
}

}  // namespace

Finding JudgeDiskLimit(const std::vector<WritablePlace>& places, const LimitsCase& limits,
                       const FurtherPlaces& further) {
  const Bound memory = RoomInMemory(limits);
  Strings items = UnboundedPlaceItems(places, memory, further);
  // The guest's kernel may lack the driver, but root could bring one.
  if (limits.machine.open_images > 0 &&
      std::ranges::count(places, kMachinesDisks, &WritablePlace::name) == 0) {
    items.emplace_back("storage through a disk of unknown size");
  }
  const double sum = SumOfBoundedPlaces(places, memory);
  if (items.empty()) {
    return {.verdict = Verdict::kBlocked,
            .reason = fmt::format("the guest can write at most {:.10g} MiB in all", sum),
            .limits = {{"disk_mib", sum}}};
  }
  if (!memory.is_known && std::ranges::all_of(items, [](const std::string& item) {
        return item.starts_with("memory");
      })) {
    return {Verdict::kInconclusive,
            "only a limit on memory could bound the guest's files, and its cgroup cannot be read; "
            "run the suite on the host itself, with that controller mounted"};
  }
  // This sum has another name, so that bounding the last place does not read as a looser limit.
  Finding finding{.verdict = Verdict::kReachable,
                  .reason = "the guest can fill the host's " + Enumerate(items),
                  .items = items,
                  .limits = {{"mib_of_bounded_places", sum}}};
  if (limits.bounds.size_of_each_file != kNoBound) {
    finding.limits["mib_of_each_file"] = limits.bounds.size_of_each_file;
  }
  return finding;
}

}  // namespace sm
