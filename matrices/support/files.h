#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matrices/support/fd.h"

namespace sm {

namespace fs = std::filesystem;

inline constexpr size_t kMaxFileBytes = size_t{64} << 20;

// Throws if the file cannot be read or is larger than `limit`.
std::string ReadFile(const fs::path& path, size_t limit = kMaxFileBytes);

// For files that may vanish, such as those under /proc. Leaves the cause in errno.
std::optional<std::string> TryReadFile(const fs::path& path, size_t limit = kMaxFileBytes);

enum class Durability { kScratch, kSynced };

// Replaces the file in one step, making its folder if needed: a reader, a crash or a full disk
// sees the old content or the new. An existing file keeps its mode, and a link its target.
void WriteFile(const fs::path& path, std::string_view content,
               Durability durability = Durability::kScratch);

// False, with errno set, if not every byte was written.
[[nodiscard]] bool WriteAll(int fd, std::string_view content);

// The folder's entries in name order; none if it does not exist.
std::vector<fs::path> ListFolder(const fs::path& folder);

// Absolute, with no "/" at its end, and with the links resolved as far as it exists.
fs::path ResolvedPath(const fs::path& path);

// Whether `path` is `folder` or lies below it, going by their names alone.
bool IsIn(const fs::path& path, const fs::path& folder);

// Takes an exclusive lock, held until the descriptor closes. TryLock's is empty if it is taken.
[[nodiscard]] Fd Lock(const fs::path& path);
[[nodiscard]] Fd TryLock(const fs::path& path);
// The same on a folder, which leaves no lock file in it.
[[nodiscard]] Fd LockFolder(const fs::path& folder);

}  // namespace sm
