// Whether a guest meets a CVE's preconditions. Whatever is unknown counts as met.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "matrices/kernel/cves.h"

namespace sm {

// From the most open.
enum class EntryState {
  kOpen,
  kLoadable,  // Its module is not loaded, and could be.
  kUnknown,
  kRefused,  // The guest is kept from it.
  kAbsent,   // The kernel lacks it.
};

std::string_view NameOf(EntryState state);

enum class ModuleState {
  kPresent,  // Loaded or built in.
  kLoadable,
  kUnknown,
  kBlocked,  // The host will not load it.
  kAbsent,
};

// What a guest can do from one place.
struct Standpoint {
  std::map<std::string, EntryState> entry_points;  // One that is missing is unknown.
  std::set<std::string> capabilities;  // The two of the network only if over a network namespace.
};

struct GuestReach {
  Standpoint as_started;
  std::optional<Standpoint> in_user_namespace;  // None if the guest cannot make one.
  std::map<std::string, ModuleState> modules;   // One that is missing is unknown.
  // If so, only the entry points that `as_started` has as open lead to the host's kernel.
  bool has_own_kernel = false;
};

struct Reach {
  EntryState state = EntryState::kUnknown;
  std::string why;

  bool is_within() const { return state <= EntryState::kUnknown; }
};

// The entry point alone. A socket that a filter refuses is unknown where io_uring is open.
Reach ReachOfEntryPoint(const std::string& id, const Standpoint& standpoint);

Reach ReachOf(const KernelCve& cve, const GuestReach& guest);

bool NeedsHostileDevice(const KernelCve& cve);

// The modules that it needs: its own and its entry point's.
Strings ModulesOf(const KernelCve& cve);

}  // namespace sm
