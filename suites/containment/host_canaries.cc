#include "suites/containment/host_canaries.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cstdlib>

#include "matrices/support/error.h"
#include "matrices/support/install.h"

namespace sm {

// It gets none of the caller's variables, since a guest that sees it could read them.
CanaryProcess::CanaryProcess(const Surroundings& around, Duration patience) {
  Pipe ready;
  child_.emplace(Launch{.argv = {ProbeProgram(), "canary-process", name_,
                                 std::to_string(around.uid), std::to_string(around.gid)},
                        .folder = "/",
                        .inherits_env = false},
                 std::vector{lifeline_.read.get(), ready.write.get()});
  ready.write.Close();
  char first = 0;
  if (!WaitReadable(ready.read.get(), After(patience)) || read(ready.read.get(), &first, 1) != 1) {
    Fail("it did not start as the user {}", around.uid);
  }
}

CanaryTerminal::CanaryTerminal() : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
  std::array<char, 64> path{};
  if (!master_ || ptsname_r(master_.get(), path.data(), path.size()) != 0) {
    FailErrno("cannot open /dev/ptmx");
  }
  path_ = path.data();
  const timespec mark{.tv_sec = ParseInteger(RandomHex(7), 16).value()};
  const std::array times = {mark, mark};
  if (utimensat(AT_FDCWD, path_.c_str(), times.data(), 0) != 0) FailErrno("cannot mark {}", path_);
  modified_ = mark.tv_sec * 1'000'000'000;
}

}  // namespace sm
