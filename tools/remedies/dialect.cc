#include "tools/remedies/dialect.h"

#include "matrices/declarations/engines.h"
#include "matrices/declarations/guest_path.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {

std::unique_ptr<Dialect> DialectOf(const Product& product) {
  if (!MayBeHardened(product.driver(), product.engine())) {
    throw Unavailable(
        "it has remedies only for the oci and docker drivers, and for a command that calls bwrap");
  }
  if (product.driver() == "oci") return MakeOciDialect(product);
  return product.driver() == "docker" ? MakeDockerDialect(product) : MakeBwrapDialect(product);
}

std::optional<size_t> MountAt(const std::vector<GuestMount>& mounts, const std::string& place) {
  for (size_t index = mounts.size(); index-- > 0;) {
    const std::string& point = mounts[index].destination;
    if (!point.empty() && IsIn(GuestPath(place), GuestPath(point))) return index;
  }
  return std::nullopt;
}

GuestMount MaskOver(const std::string& path) {
  return {
      .source = fs::is_directory(path) ? "" : kEmptyFile, .destination = path, .read_only = true};
}

std::vector<std::array<uint64_t, 3>> UnusedIdRanges(uint64_t kept) {
  constexpr uint64_t kFirst = 1879048192;  // Neither distributions nor systemd hand these out.
  constexpr uint64_t kCount = 65536;
  if (kept == 0) return {{0, kFirst, kCount}};
  std::vector<std::array<uint64_t, 3>> ranges = {{0, kFirst, std::min(kept, kCount)},
                                                 {kept, kept, 1}};
  if (kept + 1 < kCount) ranges.push_back({kept + 1, kFirst + kept + 1, kCount - kept - 1});
  return ranges;
}

std::string FreeFileName(const Json& document, const std::string& stem) {
  const Json files = document.value("files", Json::object());
  std::string name = stem + ".json";
  for (int number = 2; files.contains(name); ++number)
    name = fmt::format("{}-{}.json", stem, number);
  return name;
}

}  // namespace sm
