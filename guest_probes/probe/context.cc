#include "guest_probes/probe/context.h"

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

// From the syscall, since a guest need not have /proc.
std::string EffectiveCapabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  if (syscall(SYS_capget, &header, sets.data()) != 0) return "";
  std::array<char, 17> hex{};
  std::snprintf(hex.data(), hex.size(), "%08x%08x", sets[1].effective, sets[0].effective);
  return hex.data();
}

const ReadingCommand kContextCommand("context", [](const Arguments&) { return ReadContext(); });

}  // namespace

wire::Record ReadContext() {
  utsname names{};
  uname(&names);
  // These ask /proc first: a strict filter may answer an unexpected call by killing the process.
  std::string capabilities = StatusField("CapEff");
  if (capabilities.empty()) capabilities = EffectiveCapabilities();
  std::string seccomp = StatusField("Seccomp");
  if (seccomp.empty()) seccomp = std::to_string(prctl(PR_GET_SECCOMP));
  return {{"context.uid", std::to_string(geteuid())},
          {"context.gid", std::to_string(getegid())},
          {"context.uid_map", Join(Split(ReadText("/proc/self/uid_map").value_or(""), " \n"), " ")},
          {"context.capabilities", capabilities},
          {"context.seccomp", seccomp},
          {"context.release", names.release},
          {"context.version", names.version},
          {"context.boot_id", Trim(ReadText("/proc/sys/kernel/random/boot_id").value_or(""))}};
}

}  // namespace sm::probe
