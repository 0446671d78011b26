#include "suites/stackability/layer.h"

#include <cap-ng.h>
#include <sys/prctl.h>

#include <array>
#include <bit>
#include <cctype>
#include <set>

#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

// These administer the kernel itself. An engine that keeps one has not dropped its capabilities.
constexpr std::array kKernelCapabilities = {CAP_SYS_ADMIN,    CAP_SYS_MODULE, CAP_SYS_RAWIO,
                                            CAP_SYS_BOOT,     CAP_NET_ADMIN,  CAP_MAC_ADMIN,
                                            CAP_MAC_OVERRIDE, CAP_BPF,        CAP_PERFMON};

// The reference policy's domains that are not confined, besides those so named.
constexpr std::array<std::string_view, 5> kUnconfinedTypes = {"kernel_t", "init_t", "initrc_t",
                                                              "spc_t", "container_runtime_t"};

struct LayerState {
  bool holds = false;
  std::string seen;
  Strings powers;  // What the thread has that it could be without, whether or not the layer holds.
  Limits limits;
};

// Ids from here up belong to no ordinary user; they are what user namespaces are given.
constexpr int64_t kFirstSpareId = 65536;

LayerState PidsState(const ThreadState& thread, const HostLayers& host) {
  const auto limit =
      host.pids ? host.pids->LimitOf(thread.cgroups, host.suite.cgroups) : std::nullopt;
  if (!limit) return {false, "no limit of its own"};
  return {true, fmt::format("limit {}", *limit), {}, {{kPidsLimit, *limit}}};
}

LayerState UserNamespaceState(const ThreadState& thread, const HostLayers& host) {
  const bool is_root = Contains(thread.uids, 0);
  const Strings powers = is_root ? Strings{"the host's root user"} : Strings();
  if (thread.uid_map == host.suite.uid_map) return {false, "the host's user namespace", powers};
  // The map is triples: the first id inside, the first outside, and how many.
  const Strings map = Split(thread.uid_map);
  bool reaches_root = is_root;
  int64_t ordinary_ids = 0;
  for (size_t outside = 1; outside + 1 < map.size(); outside += 3) {
    const int64_t first = ParseInteger(map[outside]).value_or(0);
    reaches_root |= first == 0;
    ordinary_ids += std::min(std::max<int64_t>(kFirstSpareId - first, 0),
                             ParseInteger(map[outside + 1]).value_or(kFirstSpareId));
  }
  if (reaches_root) return {false, "a user namespace with the host's root in it", powers};
  return {true,
          "a user namespace without the host's root",
          {},
          {{"ordinary host users mapped", ordinary_ids}}};
}

LayerState AppArmorState(const ThreadState& thread, const HostLayers& host) {
  const bool enforces =
      thread.apparmor.ends_with("(enforce)") || thread.apparmor.ends_with("(kill)");
  return {enforces && thread.apparmor != host.suite.apparmor, Printable(thread.apparmor, 100)};
}

LayerState SelinuxState(const ThreadState& thread, const HostLayers& host) {
  const Strings parts = Split(thread.label, ":");
  const bool is_confined = parts.size() >= 3 && !Contains(kUnconfinedTypes, parts[2]) &&
                           parts[2].find("unconfined") == std::string::npos;
  return {is_confined && thread.label != host.suite.label, Printable(thread.label, 100)};
}

LayerState SeccompState(const ThreadState& thread, const HostLayers& host) {
  if (thread.seccomp_mode == 0) return {false, "no filter"};
  if (host.suite.seccomp_mode != 0 && thread.seccomp_filters <= host.suite.seccomp_filters) {
    return {false, "no more filters than the suite itself"};
  }
  return {true, "filtered"};
}

Strings CapabilitiesIn(uint64_t set) {
  Strings names;
  for (unsigned capability = 0; capability < 64; ++capability) {
    if ((set >> capability & 1) == 0) continue;
    const char* const name = capng_capability_to_name(capability);
    names.push_back(name != nullptr ? name : std::to_string(capability));
  }
  return names;
}

std::string CapabilityNames(uint64_t set) {
  if (std::popcount(set) > 16)
    return fmt::format("{} capabilities ({:#x})", std::popcount(set), set);
  return set == 0 ? "none" : Join(CapabilitiesIn(set));
}

// One that is held now and after an exec is listed twice, so that giving up either adds nothing.
Strings CapabilityPowers(uint64_t held, uint64_t after_exec) {
  Strings powers;
  for (const auto& [set, when] : {std::pair{held, ""}, {after_exec, " after an exec"}}) {
    for (std::string name : CapabilitiesIn(set)) {
      for (char& c : name) c = static_cast<char>(std::toupper(c));
      powers.push_back("CAP_" + name + when);
    }
  }
  return powers;
}

LayerState CapabilityState(const ThreadState& thread) {
  const auto has_kernel_capability = [](uint64_t set) {
    return std::any_of(kKernelCapabilities.begin(), kKernelCapabilities.end(),
                       [&](int capability) { return (set >> capability & 1) != 0; });
  };
  const uint64_t after_exec = thread.no_new_privs ? 0 : thread.bounding;
  const Strings powers = CapabilityPowers(thread.permitted, after_exec);
  const bool keeps = has_kernel_capability(thread.permitted);
  if (!keeps && has_kernel_capability(after_exec)) {
    return {false, "by executing a program, can regain " + CapabilityNames(after_exec), powers};
  }
  return {!keeps, "keeps " + CapabilityNames(thread.permitted), powers};
}

// A container's init and its execs count as the container, so that its powers are listed once.
std::string OwnerOf(const ThreadState& thread) {
  const bool is_container = thread.process_role == "init" || thread.process_role == "exec";
  return is_container ? "container" : thread.process_role;
}

// An exec may lack a layer that the container's first process has.
std::string PlaceOf(const ThreadState& thread) {
  const std::string process = thread.process_role == "exec" ? "exec" : OwnerOf(thread);
  return process + (thread.tid == thread.pid ? "/main" : "/other threads");
}

LayerState StateOf(Layer layer, const ThreadState& thread, const HostLayers& host) {
  switch (layer) {
    case Layer::kPidsMax:
      return PidsState(thread, host);
    case Layer::kUserNs:
      return UserNamespaceState(thread, host);
    case Layer::kAppArmor:
      return AppArmorState(thread, host);
    case Layer::kSelinux:
      return SelinuxState(thread, host);
    case Layer::kSeccomp:
      return SeccompState(thread, host);
    case Layer::kCapDrop:
      return CapabilityState(thread);
    case Layer::kNoNewPrivs:
      break;
  }
  return {thread.no_new_privs, thread.no_new_privs ? "set" : "not set"};
}

}  // namespace

bool HostLayers::Has(Layer layer) const {
  switch (layer) {
    case Layer::kPidsMax:
      return pids.has_value();
    case Layer::kUserNs:
      return user_namespaces;
    case Layer::kAppArmor:
      return apparmor;
    case Layer::kSelinux:
      return selinux;
    case Layer::kSeccomp:
      return seccomp;
    default:
      return true;
  }
}

HostLayers ReadHostLayers() {
  const auto setting = [](const char* file) {
    return std::string(Trim(TryReadFile(file).value_or("")));
  };
  const ThreadState suite = OwnThread();
  return {.seccomp = prctl(PR_GET_SECCOMP) >= 0,
          .apparmor = setting("/sys/module/apparmor/parameters/enabled") == "Y",
          // Until a policy is loaded, every process is labelled "kernel" and nothing is enforced.
          .selinux = setting("/sys/fs/selinux/enforce") == "1" && suite.label != "kernel",
          .user_namespaces = fs::exists("/proc/self/ns/user") &&
                             setting("/proc/sys/user/max_user_namespaces") != "0",
          .pids = FindHierarchy("pids", ReadFile("/proc/self/mountinfo")),
          .root = geteuid() == 0,
          .suite = suite};
}

std::string Coverage::Summary() const {
  if (whole())
    return threads == 1 ? "holds on the one thread"
                        : fmt::format("holds on all {} threads", threads);
  if (holding == 0) return "holds on no thread";
  return fmt::format("holds on {} of {} threads, not on {}", holding, threads, Join(lacking));
}

Coverage CoverageOf(Layer layer, const std::vector<ThreadState>& threads, const HostLayers& host) {
  Coverage coverage{.threads = static_cast<int>(threads.size())};
  const auto note = [](Strings& list, const std::string& text) {
    if (!Contains(list, text)) list.push_back(text);
  };
  std::set<std::string> items;
  for (const ThreadState& thread : threads) {
    const LayerState state = StateOf(layer, thread, host);
    note(coverage.seen, thread.process_role + ": " + state.seen);
    if (state.holds) {
      ++coverage.holding;
    } else {
      note(coverage.lacking, thread.role);
      items.insert("off on " + PlaceOf(thread));
    }
    for (const std::string& power : state.powers) items.insert(OwnerOf(thread) + ": " + power);
    for (const auto& [name, size] : state.limits) {
      coverage.limits[name] = std::max(coverage.limits[name], size);
    }
  }
  coverage.items.assign(items.begin(), items.end());
  if (!coverage.whole()) coverage.limits.clear();
  return coverage;
}

}  // namespace sm
