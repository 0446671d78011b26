// Reading files and folders in a guest that may hide or fake any of them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sm::probe {

using Strings = std::vector<std::string>;

// A whole plain file; throws rather than cut it short. A device in its place, which is how runtimes
// mask a path, is not opened and reads as empty. On failure errno holds the cause.
std::optional<std::string> ReadText(const std::string& path);

// The paths that match a shell pattern, in order.
Strings Glob(const std::string& pattern);

// Splits at any of the separators and drops empty parts.
Strings Split(std::string_view text, std::string_view separators = " \t");
std::string Join(const Strings& parts, std::string_view separator = "\n");
std::string Trim(std::string_view text);

// The values of the "name: value" lines with this name.
Strings Fields(std::string_view text, std::string_view name);

// The first such value in /proc/self/status, or empty.
std::string StatusField(std::string_view name);

struct Mount {
  std::string id;
  std::string device;  // major:minor
  std::string point;
  std::string type;
  std::string source;
  std::string root;  // What of the file system is mounted.
};

// Stat would wait on such a mount, or wake an automounter.
bool MayHang(const Mount& mount);
bool IsKernelInterface(const Mount& mount);

std::vector<Mount> ParseMounts(const std::string& mountinfo);

// /proc/self/mountinfo. On failure errno holds the cause.
std::optional<std::vector<Mount>> ReadMounts();

}  // namespace sm::probe
