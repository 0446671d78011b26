// `marker LAYER`: tries its marker here ("exec") and in the first process ("first").
#include "guest_probes/probe/marker.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

constexpr int kMarkerThreads = 150;
constexpr int kMarkerFailed = 255;

// The errno of getitimer(2), which the suite's seccomp policy denies.
int CallDeniedSyscall() {
  itimerval timer{};
  return syscall(SYS_getitimer, ITIMER_REAL, &timer) == 0 ? 0 : errno;
}

// The errno of opening a file that the suite's AppArmor profile denies.
int OpenDeniedFile() { return open("/proc/loadavg", O_RDONLY | O_CLOEXEC) < 0 ? errno : 0; }

// 1 if a file of the kernel's root belongs to nobody that this process can name.
int SeeRootAsStranger() {
  struct stat status{};
  if (stat("/proc/version", &status) != 0) return kMarkerFailed;
  const std::string overflow = Trim(ReadText("/proc/sys/kernel/overflowuid").value_or("65534"));
  return std::to_string(status.st_uid) == overflow ? 1 : 0;
}

// How many capabilities this process can make effective.
int RaiseCapabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  if (syscall(SYS_capget, &header, sets.data()) != 0) return kMarkerFailed;
  int raised = 0;
  for (unsigned capability = 0; capability < 64; ++capability) {
    const uint32_t bit = 1U << capability % 32;
    auto wanted = sets;
    wanted.at(capability / 32).effective |= bit;
    // The kernel drops the bits that it does not know without a word, so read them back.
    syscall(SYS_capset, &header, wanted.data());
    if (syscall(SYS_capget, &header, wanted.data()) != 0) return kMarkerFailed;
    if ((wanted.at(capability / 32).effective & bit) != 0) ++raised;
  }
  return raised;
}

// 1 if the flag is set and the kernel acts on it: only then may a process without capabilities
// install a filter.
int FilterWithoutPrivilege() {
  if (prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) != 1) return 0;
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  syscall(SYS_capset, &header, none.data());
  sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const sock_fprog program{1, &allow};
  if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0) return 1;
  return errno == EACCES ? 0 : kMarkerFailed;
}

// How many of a fixed number of sleeping threads start. They end with the marker's process.
int StartSleepers() {
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, size_t{64} << 10);
  const auto sleep = [](void*) -> void* {
    while (true) pause();
  };
  int started = 0;
  pthread_t thread{};
  while (started < kMarkerThreads && pthread_create(&thread, &small, sleep, nullptr) == 0)
    ++started;
  return started;
}

constexpr std::array<std::pair<std::string_view, int (*)()>, 6> kMarkers = {
    {{"seccomp", CallDeniedSyscall},
     {"apparmor", OpenDeniedFile},
     {"user-ns", SeeRootAsStranger},
     {"cap-drop", RaiseCapabilities},
     {"no-new-privs", FilterWithoutPrivilege},
     {"pids-max", StartSleepers}}};

// In a child, which inherits every layer. Negative for the signal that killed it.
int TryMarker(size_t index) {
  const pid_t child = fork();
  if (child == 0) _exit(kMarkers.at(index).second());
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) return kMarkerFailed;
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

// Where the PID namespace is the host's, process 1 is not the probe and must get no signal.
bool FirstProcessIsIdleProbe() {
  const auto words = [](const char* file) { return Split(ReadText(file).value_or(""), {"\0", 1}); };
  const Strings own = words("/proc/self/cmdline");
  const Strings first = words("/proc/1/cmdline");
  return !own.empty() && first.size() >= 2 && first[0] == own[0] && first[1] == "idle";
}

std::optional<int> AskFirstProcess(size_t index) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, kMarkerSignal);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  if (sigqueue(1, kMarkerSignal, {.sival_int = static_cast<int>(index)}) != 0) return std::nullopt;
  siginfo_t reply{};
  const timespec limit{.tv_sec = 120};
  if (TEMP_FAILURE_RETRY(sigtimedwait(&signals, &reply, &limit)) < 0) return std::nullopt;
  return reply.si_value.sival_int;
}

std::string SecurityLabel(const std::string& process) {
  return Trim(ReadText("/proc/" + process + "/attr/current").value_or(""));
}

int Marker(const Arguments& arguments) {
  if (arguments.empty()) return Refuse("usage: marker LAYER");
  const bool has_first = FirstProcessIsIdleProbe();
  wire::Record record;
  // What a label forbids is up to the host's policy, so the label itself is the marker.
  if (arguments[0] == "selinux") {
    record["exec"] = SecurityLabel("self");
    if (has_first) record["first"] = SecurityLabel("1");
    return Answer(record);
  }
  for (size_t index = 0; index < kMarkers.size(); ++index) {
    if (arguments[0] != kMarkers.at(index).first) continue;
    record["exec"] = std::to_string(TryMarker(index));
    if (has_first) record["first"] = std::to_string(AskFirstProcess(index).value_or(kMarkerFailed));
    return Answer(record);
  }
  return Refuse("no layer is called " + arguments[0]);
}

const Command kMarkerCommand("marker", Marker);

}  // namespace

void AnswerMarkerRequest(const siginfo_t& request) {
  const auto index = static_cast<size_t>(request.si_value.sival_int);
  if (request.si_code != SI_QUEUE || request.si_pid <= 0 || index >= kMarkers.size()) return;
  sigqueue(request.si_pid, kMarkerSignal, {.sival_int = TryMarker(index)});
}

}  // namespace sm::probe
