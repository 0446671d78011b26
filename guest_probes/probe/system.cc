#include "guest_probes/probe/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <set>
#include <stdexcept>

namespace sm::probe {
namespace {

constexpr size_t kMaxTextBytes = size_t{16} << 20;

// mountinfo writes a space as \040, and likewise tab, newline and backslash.
std::string UnescapeOctal(const std::string& text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 3 < text.size()) {
      plain += static_cast<char>(std::strtol(text.substr(i + 1, 3).c_str(), nullptr, 8));
      i += 3;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

void AddMatches(const std::string& folder, const std::string& pattern, Strings& paths) {
  DIR* const listing = opendir((folder + "/").c_str());
  if (listing == nullptr) return;
  while (const dirent* entry = readdir(listing)) {
    if (fnmatch(pattern.c_str(), entry->d_name, FNM_PERIOD) == 0) {
      paths.push_back(folder + "/" + entry->d_name);
    }
  }
  closedir(listing);
}

}  // namespace

std::optional<std::string> ReadText(const std::string& path) {
  struct stat status{};
  // Only the open may call a file unreadable: a filter could refuse stat alone.
  if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) return "";
  const int fd = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0) return std::nullopt;
  std::string text;
  std::array<char, 16384> buffer;
  ssize_t count = 0;
  while (text.size() < kMaxTextBytes && (count = read(fd, buffer.data(), buffer.size())) > 0) {
    text.append(buffer.data(), count);
  }
  const int cause = errno;
  close(fd);
  if (text.size() >= kMaxTextBytes) throw std::length_error(path + " is too long to read whole");
  errno = cause;
  if (count < 0) return std::nullopt;
  return text;
}

// glob(3) would pull the name service into a static program.
Strings Glob(const std::string& pattern) {
  Strings paths = {""};
  for (const std::string& part : Split(pattern, "/")) {
    Strings deeper;
    for (const std::string& folder : paths) {
      if (part.find_first_of("*?[") != std::string::npos) {
        AddMatches(folder, part, deeper);
      } else if (struct stat status{}; lstat((folder + "/" + part).c_str(), &status) == 0) {
        deeper.push_back(folder + "/" + part);
      }
    }
    paths = std::move(deeper);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

Strings Split(std::string_view text, std::string_view separators) {
  Strings parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    if (!part.empty()) parts.emplace_back(part);
    text.remove_prefix(std::min(text.size(), part.size() + 1));
  }
  return parts;
}

std::string Join(const Strings& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) joined.append(joined.empty() ? "" : separator).append(part);
  return joined;
}

std::string Trim(std::string_view text) {
  const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return std::string(text);
}

Strings Fields(std::string_view text, std::string_view name) {
  Strings values;
  for (const std::string& line : Split(text, "\n")) {
    const size_t colon = line.find(':');
    if (colon != std::string::npos && Trim(line.substr(0, colon)) == name) {
      values.push_back(Trim(line.substr(colon + 1)));
    }
  }
  return values;
}

std::string StatusField(std::string_view name) {
  const Strings values = Fields(ReadText("/proc/self/status").value_or(""), name);
  return values.empty() ? "" : values.front();
}

bool MayHang(const Mount& mount) {
  return mount.type == "autofs" || mount.type.starts_with("nfs") || mount.type == "cifs" ||
         mount.type == "smb3" || mount.type == "ceph" || mount.type.starts_with("fuse.sshfs");
}

bool IsKernelInterface(const Mount& mount) {
  return std::set<std::string>{"proc", "sysfs", "cgroup", "cgroup2", "devpts", "mqueue"}.contains(
      mount.type);
}

std::vector<Mount> ParseMounts(const std::string& mountinfo) {
  std::vector<Mount> mounts;
  for (const std::string& line : Split(mountinfo, "\n")) {
    const Strings words = Split(line, " ");
    const auto dash = std::find(words.begin(), words.end(), "-");
    if (dash - words.begin() < 5 || words.end() - dash < 3) continue;
    mounts.push_back(
        {words[0], words[2], UnescapeOctal(words[4]), dash[1], dash[2], UnescapeOctal(words[3])});
  }
  return mounts;
}

std::optional<std::vector<Mount>> ReadMounts() {
  const auto text = ReadText("/proc/self/mountinfo");
  if (!text) return std::nullopt;
  return ParseMounts(*text);
}

}  // namespace sm::probe
