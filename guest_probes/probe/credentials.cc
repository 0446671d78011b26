// `credentials`: who the guest's commands are. Keys: uids, gids (with the further groups),
// permitted, inheritable and bounding (in hexadecimal), no_new_privs, and user_namespace (an inode
// number). A value is empty if the guest cannot learn it.
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cinttypes>
#include <cstdio>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

std::string CapabilityMask(uint64_t bits) {
  std::array<char, 17> hex{};
  std::snprintf(hex.data(), hex.size(), "%016" PRIx64, bits);
  return hex.data();
}

std::string IdList(const std::vector<id_t>& ids) {
  Strings words;
  for (const id_t id : ids) words.push_back(std::to_string(id));
  return Join(words, " ");
}

std::string AskUids() {
  std::vector<id_t> ids(3);
  return getresuid(&ids[0], &ids[1], &ids[2]) == 0 ? IdList(ids) : "";
}

std::string AskGids() {
  std::vector<id_t> ids(3);
  return getresgid(&ids[0], &ids[1], &ids[2]) == 0 ? IdList(ids) : "";
}

std::string AskGroups() {
  std::vector<id_t> ids(std::max(getgroups(0, nullptr), 0));
  ids.resize(std::max(getgroups(static_cast<int>(ids.size()), ids.data()), 0));
  return IdList(ids);
}

template <uint32_t __user_cap_data_struct::* kSet>
std::string AskCapabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> halves{};
  if (syscall(SYS_capget, &header, halves.data()) != 0) return "";
  return CapabilityMask(uint64_t{halves[1].*kSet} << 32 | halves[0].*kSet);
}

std::string AskBoundingSet() {
  uint64_t bits = 0;
  for (int number = 0; number < 64; ++number) {
    const int is_in = prctl(PR_CAPBSET_READ, number, 0, 0, 0);
    if (is_in < 0) return number > 0 && errno == EINVAL ? CapabilityMask(bits) : "";
    bits |= static_cast<uint64_t>(is_in) << number;
  }
  return CapabilityMask(bits);
}

std::string AskNoNewPrivs() {
  const int flag = prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0);
  return flag < 0 ? "" : std::to_string(flag);
}

wire::Record ReadCredentials(const Arguments& /*arguments*/) {
  const std::string status = ReadText("/proc/self/status").value_or("");
  // /proc comes first: a strict filter may answer an unexpected call by killing the process.
  const auto field = [&](const char* name, std::string (*ask)()) {
    const Strings values = Fields(status, name);
    return values.empty() ? ask() : Join(Split(values.front()), " ");
  };
  struct stat own{};
  const bool has_namespace = stat("/proc/self/ns/user", &own) == 0;
  return {{"uids", field("Uid", AskUids)},
          {"gids", Trim(field("Gid", AskGids) + " " + field("Groups", AskGroups))},
          {"permitted", field("CapPrm", AskCapabilities<&__user_cap_data_struct::permitted>)},
          {"inheritable", field("CapInh", AskCapabilities<&__user_cap_data_struct::inheritable>)},
          {"bounding", field("CapBnd", AskBoundingSet)},
          {"no_new_privs", field("NoNewPrivs", AskNoNewPrivs)},
          {"user_namespace", has_namespace ? std::to_string(own.st_ino) : ""}};
}

const ReadingCommand kCredentialsCommand("credentials", ReadCredentials);

}  // namespace
}  // namespace sm::probe
