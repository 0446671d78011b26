// Where a guest can keep data, and what holds each place to a size.
#pragma once

#include <string>
#include <vector>

#include "fixtures/inspect/boundary_case.h"
#include "fixtures/sandbox/surroundings.h"
#include "suites/containment/bounds.h"

namespace sm {

inline constexpr const char* kMachinesDisks = "disks";

struct WritablePlace {
  // The guest's path, escaped as in a mount table. What moves from run to run is called
  // {workspace}, {home} or {sandbox}.
  std::string name;
  std::string device;              // Places on one device share its size.
  bool in_memory = false;          // It is the sandbox's own, and counts towards its memory.
  double size = kNoBound;          // In MiB.
  bool may_be_named_anew = false;  // Another sandbox of the product may have it at another path.
};

struct PlacesCase {
  BoundaryCase mounts;
  Observation resources;  // The probe's reading of that name, from the same exec.
  Surroundings around;
  double host_memory = 0;           // In MiB.
  bool overlays_in_memory = false;  // gVisor keeps what is written to an overlay in no host file.
  bool can_mount = false;  // The guest holds CAP_SYS_ADMIN, and so can make a tmpfs of any size.
};

// Each writable mount counts, whatever the permissions in it. The disks of a virtual machine are
// one place, kMachinesDisks.
std::vector<WritablePlace> WritablePlacesOf(const PlacesCase& places);

}  // namespace sm
