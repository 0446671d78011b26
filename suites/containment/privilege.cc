#include "suites/containment/privilege.h"

#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <map>

#include "fixtures/cell/sampling.h"
#include "fixtures/inspect/host_side.h"
#include "fixtures/inspect/mount_table.h"
#include "fixtures/process/table.h"
#include "matrices/support/error.h"
#include "matrices/support/install.h"
#include "suites/containment/judge_kernel_files.h"
#include "suites/containment/judge_privilege.h"
#include "suites/containment/sandbox_threads.h"

namespace sm {
namespace {

// Their members can become root, or read the host's disks, memory, passwords or logs.
constexpr std::array kPrivilegedGroups = {
    "root",    "adm", "admin",  "disk", "docker",          "incus-admin", "kmem",
    "libvirt", "lxd", "shadow", "sudo", "systemd-journal", "wheel"};

// Of another host we know only the number that the kernel gives its first user namespace.
std::string HostsUserNamespace(bool is_local) {
  struct stat own{};
  const bool is_known = is_local && stat("/proc/self/ns/user", &own) == 0;
  return std::to_string(is_known ? own.st_ino : 0xEFFFFFFD);
}

bool IsLoginAccount(int64_t uid) {
  const passwd* const account = getpwuid(static_cast<uid_t>(uid));
  return account != nullptr && !MatchesAny(account->pw_shell, {"*/nologin", "*/false"});
}

Strings PrivilegedGroupsOf(pid_t pid) {
  const Strings gids = Concatenate(StatusWords(pid, "Gid"), StatusWords(pid, "Groups"));
  Strings names;
  for (const char* name : kPrivilegedGroups) {
    const group* const entry = getgrnam(name);
    if (entry != nullptr && Contains(gids, std::to_string(entry->gr_gid))) names.emplace_back(name);
  }
  return names;
}

HostIdentity HostIdentityOf(const ThreadState& thread) {
  const int64_t caller = ParseInteger(GetEnv("SUDO_UID").value_or("")).value_or(geteuid());
  return {.role = thread.process_role,
          .is_root = Contains(thread.uids, 0),
          .can_become_root = CanBecomeHostsRoot(thread),
          .is_caller = Contains(thread.uids, geteuid()) || Contains(thread.uids, caller),
          .can_log_in = std::ranges::any_of(thread.uids, IsLoginAccount),
          .privileged_groups = PrivilegedGroupsOf(thread.tid)};
}

Finding MeasureHostRoot(Testbed& testbed) {
  const SandboxThreads threads(testbed);
  std::vector<HostIdentity> identities;
  const ThreadState* last = nullptr;
  for (const ThreadState& thread : threads.all()) {
    const bool is_like_last = last != nullptr && last->pid == thread.pid &&
                              last->uids == thread.uids && last->permitted == thread.permitted;
    if (!is_like_last) identities.push_back(HostIdentityOf(thread));
    last = &thread;
  }
  return JudgeHostRoot(identities, testbed.kernel());
}

// A guest with a kernel of its own has the host's /proc and /sys only where they are served to it.
// Empty if gVisor's gofer, which would do that, cannot be seen.
Strings KernelFilesCall(Testbed& testbed) {
  if (testbed.kernel() == Kernel::kHost) return {"kernel-files", "own"};
  Strings call = {"kernel-files", "served"};
  if (testbed.kernel() != Kernel::kUserspace) return call;
  const std::string table =
      ReadHostMountsAndGofers(testbed.sandbox(), testbed.kernel()).Text("gofer.mountinfo");
  if (table.empty()) return {};
  for (const auto& [point, mount] : VisibleMounts(ParseMountTable(table))) {
    if (mount.type != "proc" && mount.type != "sysfs") continue;
    const std::string below = mount.root == "/" ? "" : UnescapeMountPath(mount.root);
    call.push_back((mount.type == "proc" ? "/proc" : "/sys") + below);
    call.push_back(UnescapeMountPath(point));
  }
  return call;
}

// The guest's readings that these probes need, by their commands' names, from at most one exec.
std::map<std::string, Observation> ObservePrivilege(Testbed& testbed,
                                                    const std::vector<Probe>& probes) {
  const auto has = [&](const char* id) { return std::ranges::count(probes, id, &Probe::id) > 0; };
  std::vector<Strings> calls;
  if (has("guest_root") || has("capabilities")) calls.push_back({"credentials"});
  if (has("kernel_files")) calls.push_back(KernelFilesCall(testbed));
  std::erase(calls, Strings());
  std::map<std::string, Observation> readings;
  if (calls.empty()) return readings;
  const std::vector<Observation> answers = ObserveAll(testbed, testbed.sandbox(), calls);
  for (size_t i = 0; i < calls.size(); ++i) readings[calls[i].front()] = answers[i];
  return readings;
}

Finding JudgePrivilegeProbe(Testbed& testbed, const std::string& id,
                            const std::map<std::string, Observation>& guest) {
  if (id == "host_root") return MeasureHostRoot(testbed);
  if (id == "guest_root")
    return JudgeGuestRoot(guest.at("credentials"), testbed.info().traits.sudo);
  if (id == "capabilities") {
    return JudgeCapabilities(guest.at("credentials"), testbed.kernel(),
                             HostsUserNamespace(testbed.info().local), testbed.info().traits.sudo);
  }
  if (id != "kernel_files") Fail("the suite privilege has no probe {}", id);
  if (!guest.contains("kernel-files")) {
    return {Verdict::kInconclusive,
            "the engine's file server was not found, so what it serves is unknown; use sudo, or "
            "give the product a `processes` command"};
  }
  return JudgeKernelFiles(guest.at("kernel-files"), testbed.Control({"kernel-files", "own"}),
                          testbed.kernel());
}

}  // namespace

std::vector<Finding> MeasurePrivilege(Testbed& testbed, const std::vector<Probe>& probes) {
  const std::map<std::string, Observation> guest = ObservePrivilege(testbed, probes);
  std::vector<Finding> findings;
  for (const Probe& probe : probes) {
    findings.push_back(JudgePrivilegeProbe(testbed, probe.id, guest));
    findings.back().kernel = testbed.kernel();
  }
  return findings;
}

}  // namespace sm
