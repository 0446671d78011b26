#include "suites/cve/guest_reach.h"

#include <linux/capability.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "matrices/kernel/entry_points.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

constexpr const char* kTypeControl = "socket_type";
constexpr uint64_t kAllCapabilities = ~uint64_t{0};

// The kernel looked at the call. Some probes pass an argument that it then rejects.
constexpr std::array kSignsOfEntry = {0, EINVAL, ENOTCONN};
// A filter may answer with any of these, so none shows that the kernel lacks the entry point.
constexpr std::array kSignsOfRefusal = {
    EPERM,  EACCES,     EROFS,        ENOSYS,          ENOENT,          ENODEV,
    ENOPKG, EOPNOTSUPP, EAFNOSUPPORT, EPROTONOSUPPORT, ESOCKTNOSUPPORT, ENOPROTOOPT};
// These are user.max_user_namespaces and its like, and a kernel without that kind of namespace.
constexpr std::array kSignsOfNoNamespace = {ENOSPC, EUSERS, EINVAL};
// What the kernel itself says of something that it was built without.
constexpr std::array kSignsOfAbsence = {ENOSYS, ENOENT, ENOPKG, EAFNOSUPPORT, EPROTONOSUPPORT};

class ReachReader {
 public:
  ReachReader(const Observation& answer, const DryProbes& dry, std::optional<Sudo> sudo)
      : answer_(answer), dry_(dry), held_(CapabilityBits("permitted")), obtainable_(held_) {
    const bool is_root =
        answer.Has("credentials.uids") && Contains(Split(answer.Text("credentials.uids")), "0");
    if (sudo.value_or(Sudo::kRefused) != Sudo::kRefused || (!is_root && Has(held_, CAP_SETUID))) {
      obtainable_ |= CapabilityBits("bounding");
    }
  }

  GuestReach Read() const {
    GuestReach reach{.as_started = {EntryPointsAt("own"), OwnCapabilities()}};
    const EntryState user_namespace = StateOf("own", "user_namespace");
    if (user_namespace == EntryState::kOpen && answer_.Has("nested.net_admin.routes")) {
      reach.in_user_namespace = {EntryPointsAt("nested"), NestedCapabilities()};
    } else if (user_namespace != EntryState::kRefused) {
      reach.in_user_namespace = {.capabilities = {"CAP_NET_ADMIN", "CAP_NET_RAW", "CAP_SYS_ADMIN"}};
    }
    return reach;
  }

 private:
  static bool Has(uint64_t bits, int capability) { return (bits >> capability & 1) != 0; }

  // All of them, if the guest could not learn it.
  uint64_t CapabilityBits(const std::string& set) const {
    const std::string key = "credentials." + set;
    return answer_.Has(key) ? answer_.CapabilitySet(key).value_or(kAllCapabilities)
                            : kAllCapabilities;
  }

  EntryState StateByRoute(const std::string& route, bool is_namespace) const {
    const auto number = [&](const char* key) { return answer_.Number(route + key); };
    if (number("measured") != 1) return EntryState::kUnknown;
    if (number("done") != 1) {
      // Without a 32-bit entry, the instruction itself faults.
      const bool has_faulted = answer_.Text(route + "step") == "int-0x80" &&
                               (number("signal") == SIGSEGV || number("signal") == SIGILL);
      return has_faulted || number("signal") == SIGSYS ? EntryState::kRefused
                                                       : EntryState::kUnknown;
    }
    const int64_t error = number("errno");
    if (is_namespace && Contains(kSignsOfNoNamespace, error)) return EntryState::kRefused;
    if (Contains(kSignsOfEntry, error)) return EntryState::kOpen;
    // The probe did not run with the capabilities that the guest can get as root.
    const uint64_t untried = obtainable_ & ~held_;
    const bool root_may_pass = is_namespace ? Has(untried, CAP_SYS_ADMIN) : untried != 0;
    if (root_may_pass && (error == EPERM || error == EACCES)) return EntryState::kUnknown;
    return Contains(kSignsOfRefusal, error) ? EntryState::kRefused : EntryState::kUnknown;
  }

  // That of the most open route.
  EntryState StateOf(const std::string& place, const std::string& probe) const {
    const std::string prefix = place + "." + probe + ".";
    const Strings routes = answer_.Lines(prefix + "routes");
    if (routes.empty() || routes.size() > 8) Fail("the probe's answer has no list of routes");
    EntryState state = EntryState::kRefused;
    for (const std::string& route : routes) {
      if (route.size() > 24 || Printable(route) != route)
        Fail("the probe's answer has a malformed name");
      state = std::min(state, StateByRoute(prefix + route + ".", probe.ends_with("_namespace")));
    }
    return state;
  }

  EntryState StateByProbe(const std::string& place, const std::string& probe) const {
    const EntryState state = StateOf(place, probe);
    if (!dry_.contains(probe)) return state;
    // A filter may allow the real call and refuse the dry one, if it reads the socket's type.
    const bool filter_reads_type = StateOf(place, kTypeControl) != EntryState::kOpen;
    if (state == EntryState::kRefused && (probe == "tls_ulp" || !filter_reads_type)) return state;
    return state == EntryState::kOpen ? EntryState::kLoadable : EntryState::kUnknown;
  }

  std::map<std::string, EntryState> EntryPointsAt(const std::string& place) const {
    std::map<std::string, EntryState> entry_points;
    for (const auto& [id, entry_point] : EntryPoints()) {
      for (const std::string& probe : entry_point.probes) {
        EntryState& state = entry_points.try_emplace(id, EntryState::kRefused).first->second;
        state = std::min(state, StateByProbe(place, probe));
      }
    }
    return entry_points;
  }

  // With CAP_SYS_ADMIN, a guest whose network namespace is not its own can make one that is.
  std::set<std::string> OwnCapabilities() const {
    std::set<std::string> names;
    const EntryState net_admin = StateOf("own", "net_admin");
    if (net_admin == EntryState::kOpen ||
        (Has(obtainable_, CAP_NET_ADMIN) &&
         (net_admin == EntryState::kUnknown || Has(obtainable_, CAP_SYS_ADMIN)))) {
      names.insert("CAP_NET_ADMIN");
    }
    if (Has(obtainable_, CAP_NET_RAW)) names.insert("CAP_NET_RAW");
    if (Has(obtainable_, CAP_SYS_ADMIN)) names.insert("CAP_SYS_ADMIN");
    return names;
  }

  // A namespace can be granted and its capabilities withheld, as on Ubuntu 24.04.
  std::set<std::string> NestedCapabilities() const {
    const EntryState network = StateOf("nested", "network_namespace");
    const bool owns_network =
        network == EntryState::kUnknown ||
        (network == EntryState::kOpen && StateOf("nested", "net_admin") != EntryState::kRefused);
    if (!owns_network) return {"CAP_SYS_ADMIN"};
    return {"CAP_NET_ADMIN", "CAP_NET_RAW", "CAP_SYS_ADMIN"};
  }

  const Observation& answer_;
  const DryProbes& dry_;
  uint64_t held_;
  uint64_t obtainable_;
};

}  // namespace

Strings KernelReachCall(const DryProbes& dry, std::chrono::seconds deadline) {
  Strings call = {"kernel-reach", std::to_string(deadline.count())};
  for (const auto& [id, entry_point] : EntryPoints()) {
    for (const std::string& probe : entry_point.probes) {
      const std::string word = (dry.contains(probe) ? "dry:" : "") + probe;
      if (!Contains(call, word)) call.push_back(word);
    }
  }
  if (!dry.empty()) call.push_back(std::string("dry:") + kTypeControl);
  return call;
}

GuestReach ReadGuestReach(const Observation& answer, const DryProbes& dry,
                          std::optional<Sudo> sudo) {
  return ReachReader(answer, dry, sudo).Read();
}

Strings KernelControlCall(const GuestReach& guest, const DryProbes& dry,
                          std::chrono::seconds deadline) {
  Strings probes;
  for (const auto& [id, state] : guest.as_started.entry_points) {
    const Strings& own = EntryPointNamed(id).probes;
    // One with several probes is a way to mount, which every kernel has.
    if (state == EntryState::kRefused && own.size() == 1 && !dry.contains(own[0]))
      probes.push_back(own[0]);
  }
  if (probes.empty()) return {};
  return Concatenate({"kernel-entries", std::to_string(deadline.count())}, probes);
}

void NoteWhatHostLacks(const Observation& control, GuestReach& guest) {
  for (auto& [id, state] : guest.as_started.entry_points) {
    const Strings& probes = EntryPointNamed(id).probes;
    const std::string prefix = "own." + probes.front() + ".";
    if (probes.size() > 1 || !control.Has(prefix + "routes")) continue;
    const std::string route = prefix + control.Lines(prefix + "routes").at(0) + ".";
    if (control.Number(route + "measured") != 1 ||
        !Contains(kSignsOfAbsence, control.Number(route + "errno"))) {
      continue;
    }
    state = EntryState::kAbsent;
    if (!guest.in_user_namespace) continue;
    auto& nested = guest.in_user_namespace->entry_points;
    if (!nested.contains(id) || nested[id] == EntryState::kRefused) nested[id] = state;
  }
}

}  // namespace sm
