#include "tools/launcher/layers.h"

#include <cap-ng.h>
#include <fcntl.h>
#include <sys/prctl.h>

#include "matrices/seccomp/compile.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/json.h"

namespace sm {
namespace {

bool HasCapability(int capability) {
  if (capng_get_caps_process() != 0) Fail("cannot read this process's capabilities");
  return capng_have_capability(CAPNG_EFFECTIVE, capability) != 0;
}

}  // namespace

void WriteSetting(const fs::path& file, const std::string& text) {
  const Fd fd(open(file.c_str(), O_WRONLY | O_CLOEXEC));
  if (!fd || !WriteAll(fd.get(), text)) FailErrno("cannot write '{}' to {}", text, file.string());
}

void JoinCgroup(const fs::path& cgroup, std::optional<int64_t> pids_max) {
  if (!fs::exists(cgroup.parent_path() / "cgroup.procs")) {
    Fail("{} is not a cgroup", cgroup.parent_path().string());
  }
  fs::create_directory(cgroup);
  if (pids_max) WriteSetting(cgroup / "pids.max", std::to_string(*pids_max));
  WriteSetting(cgroup / "cgroup.procs", "0");
}

void ConfineWithAppArmor(const std::string& profile) {
  WriteSetting("/proc/self/attr/apparmor/exec", "exec " + profile);
}

void ConfineWithSelinux(const std::string& label) {
  if (!fs::exists("/sys/fs/selinux/enforce")) Fail("this host has no SELinux");
  WriteSetting("/proc/self/attr/exec", label);
}

void ApplySeccomp(const Json& policy, std::optional<int> export_fd) {
  const CompiledPolicy compiled(policy);
  // No-new-privs is a layer of its own, so it is set only where the kernel insists.
  if (!export_fd) return compiled.Install(!HasCapability(CAP_SYS_ADMIN));
  static const Fd file = compiled.Export();  // It may have that number, so it stays until the exec.
  if (dup2(file.get(), *export_fd) < 0 || fcntl(*export_fd, F_SETFD, 0) != 0) {
    FailErrno("cannot leave the filter in descriptor {}", *export_fd);
  }
}

void DropCapabilities(const Strings& kept) {
  const bool can_bound = HasCapability(CAP_SETPCAP);
  std::vector<int> keeping;
  for (const std::string& name : kept) {
    const int capability = capng_name_to_capability(name.c_str());
    if (capability < 0) Fail("unknown capability '{}'", Printable(name, 40));
    if (HasCapability(capability)) keeping.push_back(capability);
  }
  capng_clear(CAPNG_SELECT_BOTH);
  for (const int capability : keeping) {
    for (const capng_type_t set : {CAPNG_EFFECTIVE, CAPNG_PERMITTED, CAPNG_BOUNDING_SET}) {
      capng_update(CAPNG_ADD, set, capability);
    }
  }
  if (capng_apply(can_bound ? CAPNG_SELECT_BOTH : CAPNG_SELECT_CAPS) != 0) {
    FailErrno("cannot drop capabilities");
  }
  // With the bounding set whole, only this keeps a setuid program from bringing them back.
  if (!can_bound) ForbidNewPrivileges();
}

void ForbidNewPrivileges() {
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) FailErrno("cannot set no-new-privs");
}

}  // namespace sm
