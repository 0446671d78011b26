#include <grp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "fixtures/process/account.h"
#include "matrices/support/error.h"
#include "tools/launcher/layers.h"

namespace sm {
namespace {

// Only a pipe's owner can open it again as /dev/stdout or /dev/stderr, as scripts do.
void GiveOutputPipesTo(const Account& user) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat status{};
    if (fstat(stream, &status) != 0 || !S_ISFIFO(status.st_mode)) continue;
    if (fchown(stream, user.uid, user.gid) != 0) FailErrno("cannot give the user a pipe");
  }
}

void SetDeferredVariables() {
  Strings deferred;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (std::string_view(*entry).starts_with(kDeferredPrefix)) deferred.emplace_back(*entry);
  }
  for (const std::string& entry : deferred) {
    const size_t sign = entry.find('=');
    const std::string name = entry.substr(0, sign);
    unsetenv(name.c_str());
    setenv(name.substr(kDeferredPrefix.size()).c_str(), entry.substr(sign + 1).c_str(), 1);
  }
}

}  // namespace

void BecomeUser(const std::string& name) {
  const std::optional<Account> user = FindAccount(name);
  if (!user) Fail("this host has no user '{}'", Printable(name, 60));
  GiveOutputPipesTo(*user);
  if (initgroups(user->name.c_str(), user->gid) != 0 ||
      setresgid(user->gid, user->gid, user->gid) != 0 ||
      setresuid(user->uid, user->uid, user->uid) != 0) {
    FailErrno("cannot become the user");
  }
  // As the exec will. Until then /proc/self is not ours to write, which the next layers need.
  prctl(PR_SET_DUMPABLE, 1);
  SetDeferredVariables();
}

}  // namespace sm
