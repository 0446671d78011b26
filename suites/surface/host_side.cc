#include "suites/surface/host_side.h"

#include <sys/stat.h>

#include "fixtures/keeper/state.h"
#include "fixtures/sandbox/roles.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "suites/surface/mount_table.h"

namespace sm {
namespace {

std::string ChangeTimeOfRoot() {
  struct stat root{};
  if (stat("/", &root) != 0) FailErrno("cannot look at /");
  return fmt::format("{}.{}", root.st_ctim.tv_sec, root.st_ctim.tv_nsec);
}

}  // namespace

BoundaryCase ReadMountsOf(Sandbox& sandbox, Kernel kernel, Duration timeout) {
  const std::string before = ReadFile("/proc/self/mountinfo");
  BoundaryCase boundary{.kernel = kernel,
                        .guest = Observe(sandbox, {"boundary", "folders"}, timeout),
                        .state_folder = fs::canonical(StateFolder())};
  boundary.host =
      Observation({{"mountinfo", LastingMounts(before, ReadFile("/proc/self/mountinfo"))},
                   {"root.changed", ChangeTimeOfRoot()}});
  if (kernel != Kernel::kUserspace) return boundary;
  if (const auto gofer = FindRunscProcess(sandbox, RunscProcess::kGofer)) {
    boundary.gofer_mounts = ReadFile(fmt::format("/proc/{}/mountinfo", *gofer));
  }
  return boundary;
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
