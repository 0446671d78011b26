// The first contact with a command: one sandbox, seen from inside and from the host.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fixtures/keeper/state.h"

namespace sm {

struct KernelSeen {
  std::string release;
  std::string version;
  std::string boot_id;  // Empty if it cannot be read.
};

struct ProgramSeen {
  std::string name;
  // Empty unless it is known, and nobody but root and this user could have replaced the file.
  std::filesystem::path path;
};

struct Sighting {
  KernelSeen guest;
  KernelSeen host;
  bool is_probe_on_host = false;  // The guest's probe is in the host's table of processes.
  // What ran on the host for the sandbox, the nearest to the probe first.
  std::vector<ProgramSeen> programs;
};

// `product` must be declared as a container. Throws if its command does not run the probe.
Sighting SightSandbox(const RunState& run, const Product& product, int slowdown);

}  // namespace sm
