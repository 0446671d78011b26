// The probe's report on one primitive, parsed.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fixtures/sandbox/observation.h"

namespace sm {

struct RouteAttempt {
  std::string name;
  std::string step;      // The last step that began.
  bool measured = true;  // That step was the primitive, not a preparation for it.
  bool done = true;      // It returned.
  int error = 0;
  int signal = 0;
  bool timed_out = false;
  std::map<std::string, int64_t> notes;
};

struct PrimitiveAttempt {
  std::vector<RouteAttempt> routes;
  std::optional<int> malformed_error;  // Of the same syscall with arguments that cannot be right.
  int64_t uid = 0;
  int64_t gid = 0;
  std::string uid_map;
  std::string capabilities;  // Hexadecimal; empty if the guest cannot tell.
  std::string release;       // Of the kernel that answered.
  bool filtered = false;     // The process has a seccomp filter.
};

// Throws if the report is incomplete or malformed. Of the guest's notes, only those named are
// taken, since they become keys of the details.
PrimitiveAttempt ParseAttempt(const Observation& observation, const std::string& id,
                              const Strings& notes);

}  // namespace sm
