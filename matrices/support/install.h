// What the suite finds around it: its own programs and data, its variables and the kernel.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sm {

std::string_view SuiteVersion();

// The folder that holds the programs and `data`: this program's, or the nearest above it.
const std::filesystem::path& SuiteFolder();

inline std::filesystem::path DataFolder() { return SuiteFolder() / "data"; }
inline std::filesystem::path CommandProgram() { return SuiteFolder() / "sandbox-matrix"; }
inline std::filesystem::path CellsProgram() { return SuiteFolder() / "sandbox-matrix-cells"; }
inline std::filesystem::path ProbeProgram() { return SuiteFolder() / "sandbox-matrix-probe"; }
inline std::filesystem::path LauncherProgram() { return SuiteFolder() / "sandbox-matrix-launcher"; }

// What installs the engines: the installed suite's script, or else the checkout's.
std::string SetupCommand();

// What the set-up scripts unpacked: SANDBOX_MATRIX_CACHE, else the user's cache folder.
std::filesystem::path CacheFolder();

std::string HostKernelRelease();

// The variables that are set, by name. Here and in GetEnv, an empty one counts as unset.
std::map<std::string, std::string> Environment();
std::optional<std::string> GetEnv(const std::string& name);

}  // namespace sm
