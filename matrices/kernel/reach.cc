#include "matrices/kernel/reach.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "matrices/kernel/entry_points.h"

namespace sm {
namespace {

EntryState RecordedState(const std::string& id, const Standpoint& standpoint) {
  const auto found = standpoint.entry_points.find(id);
  return found == standpoint.entry_points.end() ? EntryState::kUnknown : found->second;
}

Reach ReachFrom(const Standpoint& standpoint, const KernelCve& cve) {
  for (const std::string& needed : {cve.capability, EntryPointNamed(cve.entry_point).capability}) {
    if (needed.empty() || standpoint.capabilities.contains(needed)) continue;
    return {EntryState::kRefused, "the guest cannot hold " + needed};
  }
  return ReachOfEntryPoint(cve.entry_point, standpoint);
}

Reach ReachOfCalls(const KernelCve& cve, const GuestReach& guest) {
  Reach direct = ReachFrom(guest.as_started, cve);
  if (direct.is_within() || !guest.in_user_namespace) return direct;
  Reach nested = ReachFrom(*guest.in_user_namespace, cve);
  if (nested.is_within()) nested.why += ", in a user namespace";
  return nested;
}

}  // namespace

std::string_view NameOf(EntryState state) {
  constexpr std::array kNames = {"open", "loadable", "unknown", "refused", "absent"};
  return kNames.at(static_cast<size_t>(state));
}

Reach ReachOfEntryPoint(const std::string& id, const Standpoint& standpoint) {
  const EntryPoint& entry_point = EntryPointNamed(id);
  if (id.empty()) return {EntryState::kUnknown, "its entry point is unknown"};
  if (entry_point.kind == EntryPoint::Kind::kAlways) {
    return {EntryState::kOpen, "it needs only ordinary calls"};
  }
  if (!entry_point.through.empty()) {
    Reach first = ReachOfEntryPoint(entry_point.through, standpoint);
    if (!first.is_within()) return first;
  }
  const EntryState state = RecordedState(id, standpoint);
  const bool has_capability =
      entry_point.capability.empty() || standpoint.capabilities.contains(entry_point.capability);
  if (state == EntryState::kRefused && entry_point.kind == EntryPoint::Kind::kSocket &&
      has_capability && RecordedState(kIoUringEntry, standpoint) <= EntryState::kUnknown) {
    return {EntryState::kUnknown,
            fmt::format("{} is refused, but io_uring may get round that", id)};
  }
  return {state, fmt::format("{} is {}", id, NameOf(state))};
}

Reach ReachOf(const KernelCve& cve, const GuestReach& guest) {
  if (NeedsHostileDevice(cve))
    return {EntryState::kRefused, "it needs a hostile USB or HID device"};
  if (guest.has_own_kernel &&
      RecordedState(cve.entry_point, guest.as_started) != EntryState::kOpen) {
    return {EntryState::kRefused, "the guest's own kernel answers"};
  }
  Reach reach = ReachOfCalls(cve, guest);
  if (!reach.is_within()) return reach;
  for (const std::string& module : ModulesOf(cve)) {
    const auto found = guest.modules.find(module);
    const ModuleState state = found == guest.modules.end() ? ModuleState::kUnknown : found->second;
    if (state == ModuleState::kAbsent)
      return {EntryState::kAbsent, "the host has no module " + module};
    if (state == ModuleState::kBlocked)
      return {EntryState::kAbsent, "the host will not load " + module};
    if (state == ModuleState::kLoadable && reach.state == EntryState::kOpen) {
      reach = {EntryState::kLoadable, fmt::format("{}, and {} is loadable", reach.why, module)};
    }
  }
  return reach;
}

bool NeedsHostileDevice(const KernelCve& cve) {
  return EntryPointNamed(cve.entry_point).kind == EntryPoint::Kind::kHardware;
}

Strings ModulesOf(const KernelCve& cve) {
  Strings modules = {cve.module, EntryPointNamed(cve.entry_point).module.name};
  std::erase(modules, "");
  return modules;
}

}  // namespace sm
