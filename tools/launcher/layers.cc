#include "tools/launcher/layers.h"

#include <cap-ng.h>
#include <fcntl.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include <memory>

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/json.h"

namespace sm {
namespace {

bool HasCapability(int capability) {
  if (capng_get_caps_process() != 0) Fail("cannot read this process's capabilities");
  return capng_have_capability(CAPNG_EFFECTIVE, capability) != 0;
}

uint32_t ActionNamed(const std::string& name) {
  if (name == "SCMP_ACT_ALLOW") return SCMP_ACT_ALLOW;
  if (name == "SCMP_ACT_LOG") return SCMP_ACT_LOG;
  if (name == "SCMP_ACT_ERRNO") return SCMP_ACT_ERRNO(EPERM);
  if (name == "SCMP_ACT_KILL_PROCESS") return SCMP_ACT_KILL_PROCESS;
  Fail("the seccomp action '{}' is not supported", Printable(name, 40));
}

// A condition that was passed over would allow more than the policy says.
void RefuseOtherKeys(const Json& object, const Strings& known) {
  for (const auto& member : object.items()) {
    if (!Contains(known, member.key())) {
      Fail("the seccomp policy's key '{}' is not supported", Printable(member.key(), 40));
    }
  }
}

void CheckSeccomp(int result, const std::string& step) {
  errno = -result;
  if (result != 0) FailErrno("cannot {}", step);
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
  RefuseOtherKeys(policy, {"defaultAction", "architectures", "syscalls"});
  // The filter knows only the native entry, so it kills whatever uses another.
  const std::unique_ptr<void, void (*)(void*)> filter(
      seccomp_init(ActionNamed(policy.at("defaultAction"))), seccomp_release);
  if (!filter) Fail("cannot start a seccomp filter");
  for (const Json& rule : policy.value("syscalls", Json::array())) {
    RefuseOtherKeys(rule, {"action", "names"});
    for (const std::string& name : rule.at("names").get<Strings>()) {
      const int number = seccomp_syscall_resolve_name(name.c_str());
      if (number == __NR_SCMP_ERROR) Fail("unknown syscall '{}'", Printable(name, 40));
      CheckSeccomp(seccomp_rule_add(filter.get(), ActionNamed(rule.at("action")), number, 0),
                   "add a rule for " + name);
    }
  }
  if (export_fd) {
    const int file = memfd_create("seccomp", 0);
    CheckSeccomp(seccomp_export_bpf(filter.get(), file), "export the filter");
    if (lseek(file, 0, SEEK_SET) != 0 || dup2(file, *export_fd) < 0) {
      FailErrno("cannot leave the filter in descriptor {}", *export_fd);
    }
    if (file != *export_fd) close(file);
    return;
  }
  // No-new-privs is a layer of its own, so it is set only where the kernel insists.
  seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_NNP, HasCapability(CAP_SYS_ADMIN) ? 0 : 1);
  CheckSeccomp(seccomp_load(filter.get()), "install the filter");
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
