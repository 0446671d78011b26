// `init`: a microVM's first process. It mounts the usual file systems, then runs the probe for
// the host, speaking wire/console.h on the console.
#include <fcntl.h>
#include <poll.h>
#include <sys/mount.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <map>
#include <system_error>
#include <utility>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/system.h"
#include "guest_probes/wire/console.h"

namespace sm::probe {
namespace {

void InitMust(bool succeeded, const std::string& what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "init: " + what);
}

bool MountKernelFileSystem(const char* type, const char* point) {
  mkdir(point, 0755);
  return mount(type, point, type, MS_NOSUID, nullptr) == 0;
}

void PrepareMachine() {
  // Without these three, the probes would find everything missing and call it blocked.
  InitMust(MountKernelFileSystem("proc", "/proc"), "mount proc");
  InitMust(MountKernelFileSystem("sysfs", "/sys"), "mount sysfs");
  InitMust(MountKernelFileSystem("devtmpfs", "/dev"), "mount devtmpfs");
  MountKernelFileSystem("devpts", "/dev/pts");
  MountKernelFileSystem("tmpfs", "/dev/shm");
  MountKernelFileSystem("cgroup2", "/sys/fs/cgroup");
  const std::string hostname = Trim(ReadText("/etc/hostname").value_or(""));
  InitMust(sethostname(hostname.data(), hostname.size()) == 0, "sethostname");

  termios mode{};
  InitMust(tcgetattr(STDIN_FILENO, &mode) == 0, "the console");
  cfmakeraw(&mode);
  InitMust(tcsetattr(STDIN_FILENO, TCSAFLUSH, &mode) == 0, "the console");
}

class ConsoleAgent {
 public:
  ConsoleAgent() {
    sigemptyset(&child_signal_);
    sigaddset(&child_signal_, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal_, nullptr);
    child_events_ = signalfd(-1, &child_signal_, SFD_CLOEXEC | SFD_NONBLOCK);
    InitMust(child_events_ >= 0, "signalfd");
  }

  [[noreturn]] void Serve() {
    Send({{"type", "ready"}});
    while (true) {
      WaitForEvent();
      for (auto& [pid, job] : jobs_) Forward(job);
      Reap();
    }
  }

 private:
  struct Job {
    std::string id;
    std::array<int, 2> streams;  // Standard output and error; -1 after their end.
    size_t bytes = 0;
  };

  static void Send(const wire::Record& message) {
    std::fputs(wire::EncodeMessage(message).c_str(), stdout);
    std::fflush(stdout);
  }

  // Empty if there is nothing to read now. Closes the descriptor at its end.
  static std::string ReadSome(int& fd) {
    std::array<char, 2048> buffer;
    const ssize_t count = fd < 0 ? -1 : read(fd, buffer.data(), buffer.size());
    if (count == 0) close(std::exchange(fd, -1));
    return count > 0 ? std::string(buffer.data(), count) : "";
  }

  void WaitForEvent() {
    std::vector<pollfd> fds = {{console_, POLLIN, 0}, {child_events_, POLLIN, 0}};
    for (const auto& [pid, job] : jobs_) {
      for (const int stream : job.streams) fds.push_back({stream, POLLIN, 0});
    }
    poll(fds.data(), fds.size(), -1);
    if (fds[0].revents == 0) return;
    input_ += ReadSome(console_);
    while (const auto line = wire::TakeLine(input_)) {
      if (auto message = wire::DecodeMessage(*line)) Obey(*message);
    }
  }

  void Obey(wire::Record& message) {
    if (message["type"] == "exec") Start(message);
    if (message["type"] != "kill") return;
    for (const auto& [pid, job] : jobs_) {
      if (job.id != message["id"]) continue;
      kill(-pid, SIGKILL);
      kill(pid, SIGKILL);
    }
  }

  void Start(wire::Record& message) {
    std::string program = "/probe";
    std::vector<char*> argv = {program.data()};
    for (int n = 0; message.contains(std::to_string(n)); ++n) {
      argv.push_back(message[std::to_string(n)].data());
    }
    argv.push_back(nullptr);

    std::array<int, 2> out{};
    std::array<int, 2> err{};
    InitMust(pipe2(out.data(), O_CLOEXEC) == 0 && pipe2(err.data(), O_CLOEXEC) == 0, "pipe");
    const pid_t pid = fork();
    InitMust(pid >= 0, "fork");
    if (pid == 0) {
      setsid();
      sigprocmask(SIG_UNBLOCK, &child_signal_, nullptr);
      dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
      dup2(out[1], STDOUT_FILENO);
      dup2(err[1], STDERR_FILENO);
      execv(argv[0], argv.data());
      _exit(127);
    }
    for (const auto& ends : {out, err}) {
      close(ends[1]);
      fcntl(ends[0], F_SETFL, O_NONBLOCK);
    }
    jobs_[pid] = {.id = message["id"], .streams = {out[0], err[0]}};
  }

  // One piece a stream, so that a job that floods does not starve the others. False if none.
  static bool Forward(Job& job) {
    const size_t before = job.bytes;
    for (size_t n = 0; n < job.streams.size(); ++n) {
      const std::string data = ReadSome(job.streams[n]);
      if (data.empty()) continue;
      job.bytes += data.size();
      Send({{"type", n == 0 ? "out" : "err"}, {"id", job.id}, {"data", data}});
    }
    return job.bytes != before;
  }

  void Reap() {
    ReadSome(child_events_);
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
      const auto entry = jobs_.find(pid);
      if (entry == jobs_.end()) continue;
      Job& job = entry->second;
      // A pipe holds 32 pieces. Any more would come from a process that the job left behind.
      for (int piece = 0; piece < 32 && Forward(job); ++piece) {
      }
      const bool exited = WIFEXITED(status);
      Send({{"type", exited ? "exited" : "signalled"},
            {"id", job.id},
            {"status", std::to_string(exited ? WEXITSTATUS(status) : WTERMSIG(status))},
            {"bytes", std::to_string(job.bytes)}});
      for (const int stream : job.streams) close(stream);
      jobs_.erase(entry);
    }
  }

  sigset_t child_signal_{};
  int child_events_ = -1;
  int console_ = STDIN_FILENO;
  std::string input_;
  std::map<pid_t, Job> jobs_;
};

int RunAsInit(const Arguments& /*arguments*/) {
  if (getpid() != 1 || access("/proc/self", F_OK) == 0) {
    return Refuse("init runs only as the first process of a machine");
  }
  PrepareMachine();
  ConsoleAgent().Serve();
}

const Command kVmInitCommand("init", RunAsInit);

}  // namespace
}  // namespace sm::probe
