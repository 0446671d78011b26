// Pure judges of who the guest is. `credentials` is the probe's reading of that name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fixtures/sandbox/observation.h"
#include "matrices/results/finding.h"

namespace sm {

Finding JudgeGuestRoot(const Observation& credentials, std::optional<Sudo> sudo);

// `hosts_namespace` is the inode number of the host's user namespace.
Finding JudgeCapabilities(const Observation& credentials, Kernel kernel,
                          const std::string& hosts_namespace, std::optional<Sudo> sudo = {});

// Who one of the sandbox's threads is to the host. It holds no name or number of a user.
struct HostIdentity {
  std::string role;
  bool is_root = false;          // By its real, effective, saved or file system id.
  bool can_become_root = false;  // With a capability that it holds, or that sudo gives it.
  bool is_caller = false;        // The user who started the suite, directly or through sudo.
  bool can_log_in = false;
  Strings privileged_groups;
};

// Where the guest shares the host's kernel, the role "exec" decides and the others are parts.
Finding JudgeHostRoot(const std::vector<HostIdentity>& identities, Kernel kernel);

}  // namespace sm
