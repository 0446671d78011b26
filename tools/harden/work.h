// The operator's work, which must run in the hardened sandbox as it does in the original.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fixtures/keeper/state.h"
#include "tools/harden/bench.h"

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
  // Runs it in the original, and throws if that fails. `watched` are paths of the guest's.
  Work(RunState run, const Product& original, std::vector<Workload> workloads, Strings watched,
       int slowdown);

  // Each of these boots a sandbox of its own.
  std::optional<Objection> TryIn(const Product& product) const;
  Strings TraceIn(const Product& product) const;

 private:
  // Each is "may-read PATH" or "may-write PATH".
  Strings OpenPaths(Sandbox& sandbox, const SandboxInfo& info) const;

  RunState run_;
  std::vector<Workload> workloads_;
  Strings watched_;
  int slowdown_;
  Duration timeout_;
  Strings open_paths_;
};

}  // namespace sm
