// The operator's work, which must run in the hardened sandbox as it does in the original.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fixtures/keeper/kept_sandbox.h"
#include "tools/harden/bench.h"
#include "tools/harden/workspace_owner.h"

namespace sm {

struct Workload {
  std::string name;   // As a sentence has it.
  Strings arguments;  // Of the probe's `workload`.
};

// The probe's own, those of the product's file, and the commands. One of plain words is run as it
// is, and any other by the guest's sh.
std::vector<Workload> WorkloadsOf(const Product& product, const Strings& commands);

class Work {
 public:
  // Runs it in the original, and throws if that fails.
  Work(RunState run, const Product& original, const RemedyBook& book,
       std::vector<Workload> workloads, int slowdown);

  // Each of these boots a sandbox of its own.
  std::optional<Objection> TryIn(const Product& product) const;
  Strings TraceIn(const Product& product) const;  // Empty where the host cannot trace them.

  // For after a run of the cells, whose footprints run the product's own workloads.
  void HandOverNewFiles() const;

 private:
  void InSandbox(const Product& product, const std::function<void(KeptSandbox&)>& use) const;
  // Each is "read PATH" or "write PATH".
  Strings OpenPaths(KeptSandbox& booted) const;
  std::optional<Objection> LostPath(const Strings& open) const;
  // The objection names the first that fails.
  std::optional<Objection> RunWorkloads(Sandbox& booted) const;

  RunState run_;
  std::vector<Workload> workloads_;
  int slowdown_;
  Duration timeout_;
  std::vector<NewFilesGoToOwner> workspaces_;
  bool is_workspace_roots_ = false;
  Strings watched_;  // The guest's paths of the workspace.
  Strings open_paths_;
};

}  // namespace sm
