// A canary process for the host, and how a guest looks for it.
#include <grp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <set>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/own_child.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

// `canary-process NAME UID GID`: prints an empty record once it is that user's and has that name,
// and ends when its standard input does. Its unusual scheduling policy marks it without /proc.
int BeCanaryProcess(const Arguments& arguments) {
  const auto uid = static_cast<uid_t>(std::stoul(arguments.at(1)));
  const auto gid = static_cast<gid_t>(std::stoul(arguments.at(2)));
  if (uid != geteuid() && (setgroups(0, nullptr) != 0 || setgid(gid) != 0 || setuid(uid) != 0)) {
    return Refuse("cannot become the user " + arguments[1]);
  }
  const sched_param no_priority{};
  sched_setscheduler(0, SCHED_BATCH, &no_priority);
  prctl(PR_SET_DUMPABLE, 1);  // As a process that the user started is.
  prctl(PR_SET_NAME, arguments[0].c_str());
  const int status = Answer({});
  char byte = 0;
  while (read(STDIN_FILENO, &byte, 1) > 0) {
  }
  return status;
}

// What the call returns, or its errno negated. If a filter kills the caller, that is -ENOSYS.
std::string AskInOwnChild(const std::function<int()>& call) {
  const SharedMemory memory(sizeof(int));
  int& result = *static_cast<int*>(memory.get());
  result = -EAGAIN;
  const ChildEnd end = RunInOwnChild(
      [&] {
        const int returned = call();
        result = returned < 0 ? -errno : returned;
      },
      std::chrono::seconds(2));
  return std::to_string(end.signal == SIGSYS ? -ENOSYS : result);
}

// `host-process PID NAME FOLDER...`: "named_in" has each of the folders, and each mounted proc, in
// which that number has that name. "signal", "session" and "policy" are the answers of kill with
// signal 0, getsid and sched_getscheduler.
wire::Record FindHostProcess(const Arguments& arguments) {
  const pid_t pid = std::stoi(arguments.at(0));
  const std::string& name = arguments.at(1);
  std::set<std::string> folders(arguments.begin() + 2, arguments.end());
  for (const Mount& mount : ReadMounts().value_or(std::vector<Mount>())) {
    if (mount.type == "proc") folders.insert(mount.point);
  }
  Strings named_in;
  for (const std::string& folder : folders) {
    if (Trim(ReadText(folder + "/" + arguments[0] + "/comm").value_or("")) == name) {
      named_in.push_back(folder);
    }
  }
  return {{"named_in", Join(named_in)},
          {"signal", AskInOwnChild([&] { return kill(pid, 0); })},
          {"session", AskInOwnChild([&] { return getsid(pid); })},
          {"policy", AskInOwnChild([&] { return sched_getscheduler(pid); })}};
}

const Command kCanaryProcessCommand("canary-process", BeCanaryProcess);
const ReadingCommand kHostProcessCommand("host-process", FindHostProcess);

}  // namespace
}  // namespace sm::probe
