#include "suites/surface/host_side.h"

#include <sys/stat.h>

#include "fixtures/sandbox/roles.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

std::string ChangeTimeOfRoot() {
  struct stat root{};
  if (stat("/", &root) != 0) FailErrno("cannot look at /");
  return fmt::format("{}.{}", root.st_ctim.tv_sec, root.st_ctim.tv_nsec);
}

}  // namespace

Observation ReadHostMounts() {
  return Observation(wire::Record{{"mountinfo", ReadFile("/proc/self/mountinfo")}});
}

Observation ReadHostMountsAndGofers(Sandbox& sandbox, Kernel kernel) {
  wire::Record record = ReadHostMounts().record();
  record["root.changed"] = ChangeTimeOfRoot();
  const auto gofer =
      kernel == Kernel::kUserspace ? FindRunscProcess(sandbox, RunscProcess::kGofer) : std::nullopt;
  record["gofer.mountinfo"] = gofer ? ReadFile(fmt::format("/proc/{}/mountinfo", *gofer)) : "";
  return Observation(std::move(record));
}

std::optional<bool> IsSentryOnHostsNetwork(Sandbox& sandbox) {
  const auto sentry = FindRunscProcess(sandbox, RunscProcess::kSentry);
  if (!sentry) return std::nullopt;
  std::error_code error;
  const fs::path theirs = fs::read_symlink(fmt::format("/proc/{}/ns/net", *sentry), error);
  if (error) return std::nullopt;
  return theirs == fs::read_symlink("/proc/self/ns/net");
}

}  // namespace sm
