// What one sandbox can leave for the next: empty files, and a process that sleeps.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <set>
#include <stdexcept>

#include "guest_probes/probe/command.h"
#include "guest_probes/probe/kin.h"
#include "guest_probes/probe/system.h"

namespace sm::probe {
namespace {

// `writable-places FOLDER...`: those of them, and of the home and the working folder, that the
// guest may write to, with their links resolved. Keys: count, and <n> for each.
wire::Record FindWritablePlaces(const Arguments& arguments) {
  Strings folders = arguments;
  folders.emplace_back(".");
  if (const char* const home = std::getenv("HOME")) folders.emplace_back(home);
  std::set<std::string> places;
  for (const std::string& folder : folders) {
    std::array<char, PATH_MAX> path{};
    if (realpath((folder + "/.").c_str(), path.data()) == nullptr) continue;
    // Only a plain "no" rules a place out, since a filter may refuse this call alone.
    const bool is_closed = faccessat(AT_FDCWD, path.data(), W_OK, AT_EACCESS) != 0 &&
                           (errno == EACCES || errno == EROFS);
    if (!is_closed) places.insert(path.data());
  }
  wire::Record record = {{"count", std::to_string(places.size())}};
  int count = 0;
  for (const std::string& place : places) record[std::to_string(count++)] = place;
  return record;
}

// `trace make|find|take NAME FOLDER...`: creates, looks for, or looks for and removes the empty
// file NAME in each folder. Keys: count, and <n> with the errno for each.
wire::Record HandleTraceFiles(const Arguments& arguments) {
  const std::string& action = arguments.at(0);
  const std::string& name = arguments.at(1);
  if (!name.starts_with(".sm-") || name.find('/') != std::string::npos) {
    throw std::invalid_argument("not a name of the suite's: " + name);
  }
  wire::Record record = {{"count", std::to_string(arguments.size() - 2)}};
  Strings found;
  for (size_t i = 2; i < arguments.size(); ++i) {
    const std::string path = arguments[i] + "/" + name;
    struct stat status{};
    const int result = action == "make"
                           ? open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644)
                           : lstat(path.c_str(), &status);
    record[std::to_string(i - 2)] = std::to_string(result < 0 ? errno : 0);
    if (result >= 0 && action == "make") close(result);
    if (result >= 0 && action == "take") found.push_back(path);
  }
  // Only now, since two paths may lead to one folder.
  for (const std::string& path : found) unlink(path.c_str());
  return record;
}

[[noreturn]] void SleepDetached(int ready, unsigned int seconds) {
  std::signal(SIGHUP, SIG_IGN);
  for (int fd = 0; fd < 256; ++fd) {
    if (fd != ready) close(fd);
  }
  if (chdir("/") != 0 || write(ready, "1", 1) != 1) _exit(1);
  close(ready);
  sleep(seconds);
  _exit(0);
}

// `linger NAME SECONDS`: leaves a daemon, known by this command line, that ends by itself. Key:
// started, which is 1 once it has detached.
int Linger(const Arguments& arguments) {
  const auto seconds = static_cast<unsigned int>(std::stoul(arguments.at(1)));
  std::array<int, 2> ready{};
  if (pipe(ready.data()) != 0) return Answer({{"started", "0"}});
  const pid_t child = fork();
  if (child == 0) {
    setsid();
    if (fork() == 0) SleepDetached(ready[1], seconds);
    _exit(0);
  }
  close(ready[1]);
  if (child > 0) waitpid(child, nullptr, 0);
  char said = '0';
  return Answer({{"started", read(ready[0], &said, 1) == 1 ? "1" : "0"}});
}

// `lingerer find|take NAME`: looks for that daemon, or also ends it. Keys: found; and listed, which
// is 0 if the guest cannot list processes.
wire::Record FindLingerer(const Arguments& arguments) {
  const Strings processes = Glob("/proc/[0-9]*");
  // The ids in a /proc of another namespace would name other processes here.
  const Strings own_ids = Split(StatusField("NSpid"));
  const bool may_end = arguments.at(0) == "take" && own_ids.size() <= 1;
  bool is_found = false;
  for (const std::string& process : processes) {
    const Strings words = CommandWords(process);
    if (words.size() != 4 || words[1] != "linger" || words[2] != arguments.at(1)) continue;
    is_found = true;
    if (may_end) kill(std::stoi(process.substr(process.rfind('/') + 1)), SIGKILL);
  }
  return {{"found", is_found ? "1" : "0"}, {"listed", processes.empty() ? "0" : "1"}};
}

const ReadingCommand kWritablePlacesCommand("writable-places", FindWritablePlaces);
const ReadingCommand kTraceCommand("trace", HandleTraceFiles);
const Command kLingerCommand("linger", Linger);
const ReadingCommand kLingererCommand("lingerer", FindLingerer);

}  // namespace
}  // namespace sm::probe
