// What the guest has of whoever started it. SCOPE is as in kin.h.
#include <fcntl.h>
#include <linux/keyctl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <cerrno>
#include <set>
#include <system_error>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/kin.h"
#include "guest_probes/probe/system.h"
#include "guest_probes/probe/trial.h"

namespace sm::probe {
namespace {

std::string LinesOfSet(const std::set<std::string>& lines) {
  return Join({lines.begin(), lines.end()});
}

void AddVariableName(std::string_view entry, std::set<std::string>& names) {
  const size_t equals = entry.find('=');
  if (equals != std::string_view::npos) names.emplace(entry.substr(0, equals));
}

// `variables SCOPE`. Keys: own and others, which list names and never values.
wire::Record ReadVariableNames(const Arguments& scope) {
  std::set<std::string> own;
  for (char** entry = environ; *entry != nullptr; ++entry) AddVariableName(*entry, own);
  std::set<std::string> others;
  for (const std::string& process : KinOf(scope)) {
    const std::string entries = ReadText(process + "/environ").value_or("");
    for (const std::string& entry : Split(entries, {"\0", 1})) AddVariableName(entry, others);
  }
  return {{"own", LinesOfSet(own)}, {"others", LinesOfSet(others)}};
}

// Without /proc, those past the usual limit are missed.
std::set<int> OpenDescriptors() {
  std::set<int> numbers;
  const std::string folder = "/proc/self/fd/";
  for (const std::string& link : Glob(folder + "*")) {
    numbers.insert(std::stoi(link.substr(folder.size())));
  }
  const bool is_listed = !numbers.empty();
  for (int fd = 0; !is_listed && fd < 1024; ++fd) numbers.insert(fd);
  std::erase_if(numbers, [](int fd) { return fcntl(fd, F_GETFD) < 0 && errno == EBADF; });
  return numbers;
}

std::string DescriptorKind(mode_t mode) {
  if (S_ISREG(mode)) return "file";
  if (S_ISDIR(mode)) return "folder";
  if (S_ISSOCK(mode)) return "socket";
  if (S_ISFIFO(mode)) return "pipe";
  return S_ISCHR(mode) || S_ISBLK(mode) ? "device" : "other";
}

// `descriptors TIME SCOPE`, where the canary is an empty file that was modified at TIME. Keys: own,
// with a line "<number> <kind>" for each, in which the kind may be "canary"; and others, the number
// of other processes' descriptors that lead to the canary. Nothing is opened or read.
wire::Record ReadDescriptors(const Arguments& arguments) {
  const int64_t time = std::stoll(arguments.at(0));
  const auto is_canary = [&](const struct stat& status) {
    return S_ISREG(status.st_mode) && status.st_size == 0 && status.st_mtime == time;
  };
  struct stat status{};
  Strings own;
  for (const int fd : OpenDescriptors()) {
    if (fstat(fd, &status) != 0) throw std::system_error(errno, std::generic_category(), "fstat");
    own.push_back(std::to_string(fd) + " " +
                  (is_canary(status) ? "canary" : DescriptorKind(status.st_mode)));
  }
  int others = 0;
  for (const std::string& process : KinOf({arguments.begin() + 1, arguments.end()})) {
    for (const std::string& link : Glob(process + "/fd/*")) {
      if (stat(link.c_str(), &status) == 0 && is_canary(status)) ++others;
    }
  }
  return {{"own", Join(own)}, {"others", std::to_string(others)}};
}

// Empty if it is no terminal.
std::string WindowSize(int fd) {
  winsize size{};
  if (ioctl(fd, TIOCGWINSZ, &size) != 0) return "";
  return std::to_string(size.ws_row) + "x" + std::to_string(size.ws_col);
}

// gVisor passes a host's terminal on without its ioctls. Unlike /dev/null, it waits for input.
bool WaitsForInput(int fd) {
  pollfd input{fd, POLLIN, 0};
  return poll(&input, 1, 0) == 0;
}

// Any other node at that path might be a device that must not be opened.
int OpenControllingTerminal() {
  struct stat status{};
  if (stat("/dev/tty", &status) != 0) return -1;
  errno = ENODEV;
  if (!S_ISCHR(status.st_mode) || status.st_rdev != makedev(5, 0)) return -1;
  return open("/dev/tty", O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
}

// `terminal`. Keys: errno and size, of /dev/tty; device, the controlling terminal's number, which
// is 0 for none and empty if unknown; session; and descriptors, for each that may be a terminal its
// size, or else "waiting". Nothing is read from a terminal or written to one.
wire::Record ReadTerminal(const Arguments& /*arguments*/) {
  std::set<std::string> signs;
  for (const int fd : OpenDescriptors()) {
    struct stat status{};
    if (fstat(fd, &status) != 0 || !S_ISCHR(status.st_mode)) continue;
    const std::string size = WindowSize(fd);
    signs.insert(size.empty() && WaitsForInput(fd) ? "waiting" : size);
  }
  const int tty = OpenControllingTerminal();
  wire::Record record = {{"errno", std::to_string(tty < 0 ? errno : 0)}};
  record["size"] = tty < 0 ? "" : WindowSize(tty);
  record["descriptors"] = LinesOfSet(signs);
  record["session"] = std::to_string(getsid(0));
  const Strings fields = StatFields("/proc/self");
  record["device"] = fields.size() > 4 ? fields[4] : "";
  unsigned int device = 0;
  if (record["device"].empty() && tty >= 0 && ioctl(tty, TIOCGDEV, &device) == 0) {
    record["device"] = std::to_string(device);
  }
  if (tty >= 0) close(tty);
  return record;
}

// A trial takes no arguments.
struct WantedKey {
  std::string name;
  long serial = 0;
} wanted_key;

void NoteKeyCall(Trial& trial, long result) {
  trial.Result(result);
  trial.Note("result", result);
}

void SearchForKey(Trial& trial) {
  trial.Call("keyctl");
  NoteKeyCall(trial, syscall(SYS_keyctl, KEYCTL_SEARCH, KEY_SPEC_SESSION_KEYRING, "user",
                             wanted_key.name.c_str(), 0));
}

// Without callout information, the kernel only searches.
void RequestKey(Trial& trial) {
  trial.Call("request_key");
  NoteKeyCall(trial, syscall(SYS_request_key, "user", wanted_key.name.c_str(), nullptr, 0));
}

// Without a buffer, the kernel gives only the length.
void AskKeyLength(Trial& trial) {
  trial.Call("keyctl");
  NoteKeyCall(trial, syscall(SYS_keyctl, KEYCTL_READ, wanted_key.serial, nullptr, 0));
}

// `session-key SECONDS NAME SERIAL`. Keys: a trial's, behind "search.", "request." and "read.".
wire::Record LookForKey(const Arguments& arguments) {
  const TrialOptions options{.deadline = std::chrono::seconds(std::stoi(arguments.at(0)))};
  wanted_key = {arguments.at(1), std::stol(arguments.at(2))};
  wire::Record record;
  for (const auto& [route, attempt] :
       {std::pair{"search.", &SearchForKey}, std::pair{"request.", &RequestKey},
        std::pair{"read.", &AskKeyLength}}) {
    for (const auto& [key, value] : RunTrial(attempt, options)) record[route + key] = value;
  }
  return record;
}

const ReadingCommand kVariablesCommand("variables", ReadVariableNames);
const ReadingCommand kDescriptorsCommand("descriptors", ReadDescriptors);
const ReadingCommand kTerminalCommand("terminal", ReadTerminal);
const ReadingCommand kSessionKeyCommand("session-key", LookForKey);

}  // namespace
}  // namespace sm::probe
