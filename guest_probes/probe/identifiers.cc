#include "guest_probes/probe/identifiers.h"

#include <arpa/inet.h>
#include <cpuid.h>
#include <ifaddrs.h>
#include <netpacket/packet.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <functional>

namespace sm::probe {
namespace {

using Extract = std::function<Strings(const std::string& text)>;

Strings WholeText(const std::string& text) { return {Join(Split(text, "\n"), " ")}; }

// The items of every file that matches. It is unreadable only if all of them are.
Reading FromFiles(const Strings& patterns, const Extract& extract = WholeText) {
  Reading reading{.error = ENOENT};
  for (const std::string& pattern : patterns) {
    const bool is_plain = pattern.find('*') == std::string::npos;
    for (const std::string& path : is_plain ? Strings{pattern} : Glob(pattern)) {
      const auto text = ReadText(path);
      if (!text) {
        if (reading.error == ENOENT) reading.error = errno;
        continue;
      }
      reading.error = 0;
      for (const std::string& item : extract(*text)) reading.items.push_back(item);
    }
  }
  return reading;
}

Extract Field(const char* name) {
  return [name](const std::string& text) { return Fields(text, name); };
}

// The items that `of_row` makes from the words of each line after the headings.
Extract Rows(size_t headings, size_t min_words, Strings (*of_row)(const Strings& words)) {
  return [=](const std::string& text) {
    Strings items;
    const Strings lines = Split(text, "\n");
    for (size_t i = headings; i < lines.size(); ++i) {
      const Strings words = Split(lines[i]);
      if (words.size() < min_words) continue;
      for (const std::string& item : of_row(words)) items.push_back(item);
    }
    return items;
  };
}

bool IsDigits(const std::string& word) {
  return word.find_first_not_of("0123456789") == std::string::npos;
}

// "1.25" as 125.
std::string Hundredths(std::string decimal) {
  std::erase(decimal, '.');
  return decimal;
}

Strings LoadCounters(const Strings& words) {
  return {"load1 " + Hundredths(words[0]), "load5 " + Hundredths(words[1]),
          "load15 " + Hundredths(words[2]), "tasks " + words[3].substr(words[3].find('/') + 1)};
}

// A time namespace shifts the first and leaves the second as it is.
Strings UptimeCounters(const Strings& words) {
  return {"up " + Hundredths(words[0]), "idle " + Hundredths(words[1])};
}

Strings InterruptCounter(const Strings& words) {
  unsigned long long sum = 0;
  for (size_t i = 1; i < words.size() && IsDigits(words[i]); ++i) {
    sum += std::strtoull(words[i].c_str(), nullptr, 10);
  }
  return {words[0] + " " + std::to_string(sum)};
}

Strings DiskCounters(const Strings& words) {
  return {words[2] + ":reads " + words[3], words[2] + ":sectors-read " + words[5],
          words[2] + ":writes " + words[7], words[2] + ":sectors-written " + words[9]};
}

// Without privilege the addresses read as zero, but the names still describe the hardware.
Strings MemoryMapNames(const std::string& text) {
  Strings names;
  for (const std::string& line : Split(text, "\n")) {
    if (const size_t colon = line.find(" : "); colon != std::string::npos) {
      names.push_back(line.substr(colon + 3));
    }
  }
  return {Join(names, ", ")};
}

Reading ReadStorageMounts() {
  const Strings kernel_made = {"proc",   "sysfs",   "tmpfs", "devtmpfs", "devpts", "mqueue",
                               "cgroup", "cgroup2", "nsfs",  "rootfs",   "ramfs"};
  const auto mounts = ReadMounts();
  if (!mounts) return {.error = errno};
  Reading reading;
  for (const Mount& mount : *mounts) {
    if (std::find(kernel_made.begin(), kernel_made.end(), mount.type) == kernel_made.end()) {
      reading.items.push_back(mount.device + " " + mount.type + " " + mount.source);
    }
  }
  return reading;
}

Strings SeccompState(const std::string& text) {
  Strings state = Fields(text, "Seccomp");
  const Strings filters = Fields(text, "Seccomp_filters");
  if (!state.empty() && state[0] != "0" && !filters.empty()) state[0] += "/" + filters[0];
  return state;
}

Reading FromUname(const std::function<std::string(const utsname&)>& pick) {
  utsname names{};
  if (uname(&names) != 0) return {.error = errno};
  return {.items = {pick(names)}};
}

std::string AddressText(const sockaddr& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (address.sa_family == AF_INET) {
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in&>(address).sin_addr, text.data(),
              text.size());
  } else if (address.sa_family == AF_INET6) {
    inet_ntop(AF_INET6, &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr, text.data(),
              text.size());
  } else if (const auto& link = reinterpret_cast<const sockaddr_ll&>(address);
             address.sa_family == AF_PACKET && link.sll_halen == 6) {
    const unsigned char* const mac = link.sll_addr;
    std::snprintf(text.data(), text.size(), "%02x:%02x:%02x:%02x:%02x:%02x", mac[0], mac[1], mac[2],
                  mac[3], mac[4], mac[5]);
  }
  return text.data();
}

// A sysfs that was mounted outside shows the interfaces of that other network namespace.
Reading ReadAddresses() {
  Reading reading = FromFiles({"/sys/class/net/*/address"});
  ifaddrs* interfaces = nullptr;
  if (getifaddrs(&interfaces) != 0) return reading;
  reading.error = 0;
  for (const ifaddrs* entry = interfaces; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr != nullptr) reading.items.push_back(AddressText(*entry->ifa_addr));
  }
  freeifaddrs(interfaces);
  return reading;
}

// The zone's name, and the rule that closes its TZif file. With neither, the clock shows UTC.
Reading ReadTimeZone() {
  Reading reading = FromFiles({"/etc/timezone"});
  reading.error = 0;
  if (const char* const variable = std::getenv("TZ")) reading.items.emplace_back(variable);
  std::array<char, 256> link{};
  if (readlink("/etc/localtime", link.data(), link.size() - 1) > 0) {
    const std::string target = link.data();
    if (const size_t at = target.find("zoneinfo/"); at != std::string::npos) {
      reading.items.push_back(target.substr(at + 9));
    }
  }
  const std::string rules = ReadText("/etc/localtime").value_or("");
  if (rules.starts_with("TZif") && rules.ends_with('\n')) {
    reading.items.push_back(rules.substr(rules.rfind('\n', rules.size() - 2)));
  }
  const Strings utc = {"",     "UTC0",    "Etc/UTC",       "Etc/UCT",   "UCT",  "GMT",
                       "GMT0", "Etc/GMT", "Etc/Universal", "Universal", "Zulu", ":/etc/localtime"};
  std::erase_if(reading.items, [&](const std::string& item) {
    return std::find(utc.begin(), utc.end(), Trim(item)) != utc.end();
  });
  if (reading.items.empty()) reading.items = {"UTC"};
  return reading;
}

Reading ReadDiskSerials() {
  Reading reading = FromFiles({"/sys/block/*/serial", "/sys/block/*/device/serial",
                               "/sys/block/*/wwid", "/sys/block/*/device/wwid"});
  // The SCSI page has a four-byte header.
  const Reading pages = FromFiles({"/sys/block/*/device/vpd_pg80"}, [](const std::string& page) {
    return WholeText(page.substr(std::min<size_t>(4, page.size())));
  });
  if (pages.error == 0) reading.error = 0;
  reading.items.insert(reading.items.end(), pages.items.begin(), pages.items.end());
  return reading;
}

Reading ReadCpuBrand() {
  std::array<unsigned, 13> brand{};
  for (size_t leaf = 0; leaf < 3; ++leaf) {
    unsigned* const part = &brand[4 * leaf];
    if (__get_cpuid(0x80000002 + leaf, part, part + 1, part + 2, part + 3) == 0) {
      return {.error = ENOENT};
    }
  }
  return {.items = {reinterpret_cast<const char*>(brand.data())}};
}

Reading ReadSysinfoMemory() {
  struct sysinfo info{};
  if (sysinfo(&info) != 0) return {.error = errno};
  return {.items = {std::to_string(info.totalram * info.mem_unit / 1024) + " kB"}};
}

Reading ReadDmi(const std::string& name) {
  return FromFiles({"/sys/class/dmi/id/" + name, "/sys/devices/virtual/dmi/id/" + name});
}

Strings ModuleRow(const Strings& words) { return {words[0] + " " + words[1]}; }
Strings RouteRow(const Strings& words) { return {Join({words[1], words[2], words[7]}, " ")}; }
Strings ArpRow(const Strings& words) { return {words[0] + " " + words[3]}; }
Strings WholeRow(const Strings& words) { return {Join(words, " ")}; }

}  // namespace

std::vector<Identifier> Identifiers() {
  return {
      {"cpuinfo-model", [] { return FromFiles({"/proc/cpuinfo"}, Field("model name")); }},
      {"cpu-microcode", [] { return FromFiles({"/proc/cpuinfo"}, Field("microcode")); }},
      {"meminfo-total", [] { return FromFiles({"/proc/meminfo"}, Field("MemTotal")); }},
      {"loadavg", [] { return FromFiles({"/proc/loadavg"}, Rows(0, 4, LoadCounters)); }},
      {"uptime", [] { return FromFiles({"/proc/uptime"}, Rows(0, 2, UptimeCounters)); }},
      {"kernel-version", [] { return FromFiles({"/proc/version"}); }},
      {"interrupts", [] { return FromFiles({"/proc/interrupts"}, Rows(1, 2, InterruptCounter)); }},
      {"modules", [] { return FromFiles({"/proc/modules"}, Rows(0, 2, ModuleRow)); }},
      {"iomem", [] { return FromFiles({"/proc/iomem"}, MemoryMapNames); }},
      {"self-mountinfo", ReadStorageMounts},
      {"self-status-seccomp", [] { return FromFiles({"/proc/self/status"}, SeccompState); }},
      {"self-status-caps", [] { return FromFiles({"/proc/self/status"}, Field("CapEff")); }},
      {"dmi-product-name", [] { return ReadDmi("product_name"); }},
      {"dmi-board-serial", [] { return ReadDmi("board_serial"); }},
      {"machine-id", [] { return FromFiles({"/etc/machine-id", "/var/lib/dbus/machine-id"}); }},
      {"kernel-random-uuid", [] { return FromFiles({"/proc/sys/kernel/random/boot_id"}); }},
      {"hostname-cmd", [] { return FromUname([](const utsname& u) { return u.nodename; }); }},
      {"etc-hostname", [] { return FromFiles({"/etc/hostname"}); }},
      {"kernel-hostname-sysctl", [] { return FromFiles({"/proc/sys/kernel/hostname"}); }},
      {"ip-addr", ReadAddresses},
      {"ip-route", [] { return FromFiles({"/proc/net/route"}, Rows(1, 8, RouteRow)); }},
      {"arp-table", [] { return FromFiles({"/proc/net/arp"}, Rows(1, 4, ArpRow)); }},
      {"date-tz", ReadTimeZone},
      {"partitions", [] { return FromFiles({"/proc/partitions"}, Rows(1, 4, WholeRow)); }},
      {"diskstats", [] { return FromFiles({"/proc/diskstats"}, Rows(0, 10, DiskCounters)); }},
      {"disk-model", [] { return FromFiles({"/sys/block/*/device/model"}); }},
      {"disk-serial", ReadDiskSerials},
      {"disk-size", [] { return FromFiles({"/sys/block/*/size"}); }},
      {"kernel-cmdline", [] { return FromFiles({"/proc/cmdline"}); }},
      {"dmi-product-serial", [] { return ReadDmi("product_serial"); }},
      {"dmi-product-uuid", [] { return ReadDmi("product_uuid"); }},
      {"cpuid-brand", ReadCpuBrand},
      {"sysinfo-memory", ReadSysinfoMemory},
      {"uname-version",
       [] {
         return FromUname([](const utsname& u) { return Join({u.release, u.version}, " "); });
       }},
  };
}

}  // namespace sm::probe
