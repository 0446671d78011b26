// `workload [--hold NAME] light | heavy | brief | command REPEAT PROGRAM...`: work to be traced,
// or to show that a hardened sandbox still runs code.
#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <thread>

#include "guest_probes/probe/command.h"

namespace sm::probe {
namespace {

constexpr int kEchoes = 100;
constexpr int kHeavyRounds = 20;
constexpr size_t kBlockBytes = size_t{64} << 10;

void Need(bool succeeded, const char* step) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), step);
}

// Standard output belongs to the record, so the program's goes to standard error.
void RunToEnd(Arguments words) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const pid_t child = fork();
  Need(child >= 0, "fork");
  if (child == 0) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    execvp(argv[0], argv.data());
    _exit(127);
  }
  int status = 0;
  Need(waitpid(child, &status, 0) == child, "wait");
  if (WIFSIGNALED(status)) {
    throw std::runtime_error(words[0] + " died of signal " + std::to_string(WTERMSIG(status)));
  }
  if (WEXITSTATUS(status) != 0) {
    throw std::runtime_error(words[0] + " exited with " + std::to_string(WEXITSTATUS(status)));
  }
}

void RunEcho() {
  const bool has_proc = access("/proc/self/exe", X_OK) == 0;
  RunToEnd({has_proc ? "/proc/self/exe" : program_invocation_name, "echo", "hello"});
}

// A file with no name, so that nothing is left even in a folder that is shared with the host.
int OpenScratchFile() {
  for (const char* folder : {"/tmp", "/dev/shm", "."}) {
    std::string path = std::string(folder) + "/sandbox-matrix-XXXXXX";
    const int fd = mkostemp(path.data(), O_CLOEXEC);
    if (fd >= 0 && unlink(path.c_str()) == 0) return fd;
  }
  return memfd_create("workload", MFD_CLOEXEC);
}

void UseFiles() {
  const int fd = OpenScratchFile();
  Need(fd >= 0, "create a file");
  std::string block(kBlockBytes, 'x');
  for (int i = 0; i < 8; ++i) Need(write(fd, block.data(), block.size()) > 0, "write");
  Need(fsync(fd) == 0 && lseek(fd, 0, SEEK_SET) == 0, "sync");
  for (int i = 0; i < 8; ++i) Need(read(fd, block.data(), block.size()) > 0, "read");
  struct stat status{};
  Need(fstat(fd, &status) == 0 && ftruncate(fd, 0) == 0, "truncate");
  close(fd);
  if (DIR* const root = opendir("/")) {
    while (const dirent* entry = readdir(root)) {
      fstatat(dirfd(root), entry->d_name, &status, AT_SYMLINK_NOFOLLOW);
    }
    closedir(root);
  }
}

void UseMemory() {
  constexpr size_t kBytes = 32 * kBlockBytes;
  void* memory = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  Need(memory != MAP_FAILED, "mmap");
  std::memset(memory, 1, kBytes);
  memory = mremap(memory, kBytes, 2 * kBytes, MREMAP_MAYMOVE);
  Need(memory != MAP_FAILED, "mremap");
  Need(mprotect(memory, kBytes, PROT_READ) == 0, "mprotect");
  Need(madvise(memory, kBytes, MADV_DONTNEED) == 0, "madvise");
  Need(munmap(memory, 2 * kBytes) == 0, "munmap");
}

void UseThreads() {
  std::array<int, 2> ends{};
  Need(pipe2(ends.data(), O_CLOEXEC) == 0, "pipe");
  std::atomic<int> written = 0;
  {
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        written += static_cast<int>(write(ends[1], "x", 1));
      });
    }
  }
  std::array<char, 4> bytes{};
  Need(written == 4 && read(ends[0], bytes.data(), bytes.size()) == 4, "threads");
  for (const int end : ends) close(end);
}

void UseEverything() {
  UseFiles();
  UseMemory();
  UseThreads();
  RunEcho();
}

// Where the guest shares the host's kernel, the host finds this process by its name, attaches to
// it, and then sends the signal.
void HoldUntilSignalled(const std::string& name) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGUSR1);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  Need(prctl(PR_SET_NAME, name.c_str()) == 0, "take a name");
  const timespec limit{.tv_sec = 600};
  Need(TEMP_FAILURE_RETRY(sigtimedwait(&signals, nullptr, &limit)) == SIGUSR1, "hold");
  sigprocmask(SIG_UNBLOCK, &signals, nullptr);
}

int Workload(const Arguments& arguments) {
  Arguments words = arguments;
  if (words.size() > 2 && words[0] == "--hold") {
    HoldUntilSignalled(words[1]);
    words.erase(words.begin(), words.begin() + 2);
  }
  const auto repeat = [](int rounds, const auto& work) {
    for (int i = 0; i < rounds; ++i) work();
    return Answer({{"rounds", std::to_string(rounds)}});
  };
  if (words == Arguments{"light"}) return repeat(kEchoes, RunEcho);
  if (words == Arguments{"heavy"}) return repeat(kHeavyRounds, UseEverything);
  if (words == Arguments{"brief"}) return repeat(1, UseEverything);
  if (words.size() > 2 && words[0] == "command") {
    return repeat(std::stoi(words[1]), [&] { RunToEnd({words.begin() + 2, words.end()}); });
  }
  return Refuse("usage: workload [--hold NAME] light | heavy | brief | command REPEAT PROGRAM...");
}

int EchoWords(const Arguments& words) {
  std::string line;
  for (const std::string& word : words) line.append(line.empty() ? "" : " ").append(word);
  line += '\n';
  return write(STDOUT_FILENO, line.data(), line.size()) < 0 ? 1 : 0;
}

const Command kWorkloadCommand("workload", Workload);
const Command kEchoCommand("echo", EchoWords);

}  // namespace
}  // namespace sm::probe
