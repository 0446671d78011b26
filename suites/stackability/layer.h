// When a layer holds on an engine's host threads.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fixtures/inspect/cgroups.h"
#include "fixtures/inspect/threads.h"
#include "matrices/declarations/layers.h"
#include "matrices/results/cell.h"

namespace sm {

// The study's first pre-check: what the host offers.
struct HostLayers {
  bool seccomp = true;
  bool apparmor = false;
  bool selinux = false;  // Enforcing.
  bool user_namespaces = true;
  std::optional<CgroupHierarchy> pids;
  bool root = true;
  ThreadState suite;  // What an engine merely inherits from here earns it no credit.

  bool Has(Layer layer) const;
};

HostLayers ReadHostLayers();

inline constexpr const char* kPidsLimit = "pids.max";

struct Coverage {
  int threads = 0;
  int holding = 0;
  Strings lacking;  // Thread roles.
  Strings seen;     // Each distinct state, such as "sentry: limit 100".
  // As in Finding. They name no thread but a process's first, since the others come and go.
  Strings items;
  Limits limits;  // The loosest of any thread, and only if the layer holds on all.

  bool whole() const { return threads > 0 && holding == threads; }
  std::string Summary() const;  // "holds on 32 of 33 threads, not on vmm/main"
};

// It reads the threads' cgroups, so they must still be running.
Coverage CoverageOf(Layer layer, const std::vector<ThreadState>& threads, const HostLayers& host);

}  // namespace sm
