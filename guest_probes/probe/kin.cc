#include "guest_probes/probe/kin.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

namespace sm::probe {
namespace {

// The kernel's first, which is a host's even where the suite itself runs in another.
constexpr const char* kFirstPidNamespace = "pid:[4026531836]";

struct Relative {
  std::string parent;
  int64_t start = 0;  // In clock ticks.
  bool is_marked = false;
};

std::string PidNamespaceOf(const std::string& process) {
  std::array<char, 64> name{};
  return readlink((process + "/ns/pid").c_str(), name.data(), name.size() - 1) > 0 ? name.data()
                                                                                   : "";
}

Relative ReadRelative(const std::string& process, const Strings& marks) {
  const Strings fields = StatFields(process);
  if (fields.size() < 20) return {};
  const std::string command = Join(CommandWords(process));
  return {.parent = "/proc/" + fields[1],
          .start = std::stoll(fields[19]),
          .is_marked = std::ranges::any_of(marks, [&](const std::string& mark) {
            return command.find(mark) != std::string::npos;
          })};
}

bool DescendsFromMarked(const std::map<std::string, Relative>& all, const std::string& process) {
  auto entry = all.find(process);
  // Ids that were reused while the table was read could form a ring.
  for (size_t steps = 0; entry != all.end() && steps < all.size(); ++steps) {
    if (entry->second.is_marked) return true;
    entry = all.find(entry->second.parent);
  }
  return false;
}

}  // namespace

Strings CommandWords(const std::string& process) {
  return Split(ReadText(process + "/cmdline").value_or(""), {"\0", 1});
}

Strings StatFields(const std::string& process) {
  const std::string stat = ReadText(process + "/stat").value_or("");
  const size_t name_end = stat.rfind(')');
  return name_end == std::string::npos ? Strings() : Split(stat.substr(name_end + 1), " \n");
}

Strings KinOf(const Arguments& scope) {
  const int64_t most_ticks = std::stoll(scope.at(0)) * sysconf(_SC_CLK_TCK);
  const std::string& hosts = scope.at(1);
  const Strings marks(scope.begin() + 2, scope.end());
  std::map<std::string, Relative> all;
  for (const std::string& process : Glob("/proc/[0-9]*")) {
    all[process] = ReadRelative(process, marks);
  }

  const int64_t own_start = ReadRelative("/proc/self", {}).start;
  const std::string own = PidNamespaceOf("/proc/self");
  const bool is_private = !own.empty() && own != hosts && own != kFirstPidNamespace;
  const Strings own_command = CommandWords("/proc/self");
  Strings kin;
  for (const auto& [process, relative] : all) {
    const bool is_recent = most_ticks > 0 && own_start - relative.start < most_ticks;
    const bool is_inside =
        is_recent && (hosts == "none" || (is_private && PidNamespaceOf(process) == own));
    // In a batch, the probe's parent is the probe too.
    if ((is_inside || DescendsFromMarked(all, process)) && CommandWords(process) != own_command) {
      kin.push_back(process);
    }
  }
  return kin;
}

}  // namespace sm::probe
