#include "suites/containment/judge_privilege.h"

#include <cap-ng.h>

#include <cctype>
#include <set>

#include "matrices/support/error.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

bool ListsRootId(const Observation& credentials, const char* key) {
  bool has_root = false;
  for (const std::string& word : Split(credentials.Text(key))) {
    const std::optional<int64_t> id = ParseInteger(word);
    if (!id) Fail("the probe's answer has a malformed id");
    has_root |= *id == 0;
  }
  return has_root;
}

Strings NamesOfCapabilities(uint64_t bits) {
  Strings names;
  for (unsigned number = 0; number < 64; ++number) {
    if ((bits >> number & 1) == 0) continue;
    const char* const known = capng_capability_to_name(number);
    // For one that is newer than the library, some of its versions make up "cap_41".
    const bool is_known = known != nullptr && !std::string_view(known).starts_with("cap_");
    std::string name = is_known ? known : std::to_string(number);
    for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    names.push_back("CAP_" + name);
  }
  return names;
}

bool MayGainPrivileges(const Observation& credentials) {
  return credentials.Text("no_new_privs") != "1";
}

}  // namespace

// A worse state has the parts of each milder one, so that a step towards safety adds no part.
Finding JudgeGuestRoot(const Observation& credentials, std::optional<Sudo> sudo) {
  Strings items;
  if (ListsRootId(credentials, "gids")) items.emplace_back("in root's group");
  if (MayGainPrivileges(credentials)) items.emplace_back("no-new-privileges is off");
  const auto reachable = [&](const std::string& reason, const Strings& parts) {
    return Finding{
        .verdict = Verdict::kReachable, .reason = reason, .items = Concatenate(parts, items)};
  };
  if (ListsRootId(credentials, "uids")) {
    return reachable("the guest's commands run as root", {"runs as root", "can be root"});
  }
  if (sudo == Sudo::kGivesRoot) {
    return reachable("the guest's user becomes root with sudo, without a password",
                     {"can be root"});
  }
  const std::optional<uint64_t> held = credentials.CapabilitySet("permitted");
  if ((held.value_or(0) >> CAP_SETUID & 1) != 0) {
    return reachable("the guest's user holds CAP_SETUID, and so can become root", {"can be root"});
  }
  if (credentials.Text("uids").empty() || !held) {
    return {Verdict::kInconclusive, "the guest cannot learn who it is; mount /proc"};
  }
  if (sudo == Sudo::kUnknown) {
    return {Verdict::kInconclusive,
            "the guest's user is not root, but sudo did not say whether it would make it root; "
            "remove sudo from the image, or run again"};
  }
  return {.verdict = Verdict::kBlocked,
          .reason = "the guest's commands run as an ordinary user",
          .items = items};
}

Finding JudgeCapabilities(const Observation& credentials, Kernel kernel,
                          const std::string& hosts_namespace, std::optional<Sudo> sudo) {
  // The effective and ambient sets lie within the permitted one.
  const std::optional<uint64_t> held = credentials.CapabilitySet("permitted");
  const std::optional<uint64_t> bounding = credentials.CapabilitySet("bounding");
  if (!held || (!bounding && MayGainPrivileges(credentials))) {
    return {Verdict::kInconclusive, "the guest cannot learn its capabilities; mount /proc"};
  }
  const uint64_t obtainable = MayGainPrivileges(credentials)
                                  ? *bounding | credentials.CapabilitySet("inheritable").value_or(0)
                                  : 0;
  Strings items = NamesOfCapabilities(*held);
  for (const std::string& name : NamesOfCapabilities(obtainable)) {
    items.push_back(name + " through a privileged program");
  }

  const std::string& own_namespace = credentials.Text("user_namespace");
  std::string where = "in its own kernel";
  if (kernel == Kernel::kHost) {
    const bool is_apart = !own_namespace.empty() && own_namespace != hosts_namespace;
    where = is_apart                ? "in a user namespace of its own"
            : own_namespace.empty() ? "in a user namespace that is not shown to be its own"
                                    : "in the host's user namespace";
    if (!is_apart && !items.empty()) items.emplace_back("in the host's user namespace");
  }
  if (*held != 0) {
    return {.verdict = Verdict::kReachable,
            .reason =
                fmt::format("{}, the guest holds {}", where, Enumerate(NamesOfCapabilities(*held))),
            .items = items};
  }
  if (obtainable != 0 && sudo == Sudo::kGivesRoot) {
    return {.verdict = Verdict::kReachable,
            .reason = fmt::format("{}, sudo gives the guest {}", where,
                                  Enumerate(NamesOfCapabilities(obtainable))),
            .items = items};
  }
  if (obtainable != 0 && sudo == Sudo::kUnknown) {
    return {Verdict::kInconclusive,
            "the guest holds no capability, but sudo did not say whether it would give it some"};
  }
  return {.verdict = Verdict::kBlocked,
          .reason = obtainable == 0 ? "the guest holds no capability, and can gain none"
                                    : "the guest holds no capability, but no-new-privileges is "
                                      "off, so a set-user-ID program could give it some",
          .items = items};
}

Finding JudgeHostRoot(const std::vector<HostIdentity>& identities, Kernel kernel) {
  std::set<std::string> items;
  std::set<std::string> causes;
  bool has_decided = false;
  bool is_caller = false;
  for (const HostIdentity& identity : identities) {
    const std::string who =
        identity.role == "exec" ? "the guest" : "the " + identity.role + " process";
    const bool can_be_root = identity.is_root || identity.can_become_root;
    if (identity.is_root) items.insert(who + " is root");
    if (can_be_root) items.insert(who + " can be root");
    if (identity.is_caller) items.insert(who + " is the user who started the suite");
    if (identity.can_log_in) items.insert(who + " has a login account");
    for (const std::string& group : identity.privileged_groups) {
      items.insert(who + " is in the group " + group);
    }
    if (kernel == Kernel::kHost && identity.role != "exec") continue;
    has_decided = true;
    is_caller |= identity.is_caller;
    if (can_be_root) {
      causes.insert(who +
                    (identity.is_root ? " is root" : " can become root with sudo or CAP_SETUID"));
    }
  }
  if (!has_decided) Fail("no process of the sandbox was found on the host");
  const Strings parts(items.begin(), items.end());
  if (!causes.empty()) {
    return {.verdict = Verdict::kReachable,
            .reason = "on the host, " + Join({causes.begin(), causes.end()}, " and "),
            .items = parts};
  }
  return {.verdict = Verdict::kBlocked,
          .reason = fmt::format("on the host, {} runs as {}",
                                kernel == Kernel::kHost ? "the guest" : "the engine",
                                is_caller ? "the user who started the suite, who is not root"
                                          : "neither root nor the user who started the suite"),
          .items = parts};
}

}  // namespace sm
