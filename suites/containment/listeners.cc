#include "suites/containment/listeners.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <array>

#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

constexpr size_t kMostCallers = 128;

template <typename Address>
Fd ListenOn(int family, int type, Address& address, socklen_t size = sizeof(Address)) {
  Fd listener(socket(family, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  auto* const name = reinterpret_cast<sockaddr*>(&address);
  if (!listener || bind(listener.get(), name, size) != 0 ||
      (type == SOCK_STREAM && listen(listener.get(), SOMAXCONN) != 0) ||
      getsockname(listener.get(), name, &size) != 0) {
    FailErrno("cannot listen");
  }
  return listener;
}

// Each of these returns the address that it listens at.
std::string ListenOnIpv4Loopback(int type, Fd& listener) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  listener = ListenOn(AF_INET, type, address);
  return fmt::format("127.0.0.1:{}", ntohs(address.sin_port));
}

std::string ListenOnIpv6Loopback(int type, Fd& listener) {
  sockaddr_in6 address{.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback};
  listener = ListenOn(AF_INET6, type, address);
  return fmt::format("[::1]:{}", ntohs(address.sin6_port));
}

Fd ListenOnUnixName(const std::string& name) {
  sockaddr_un address{.sun_family = AF_UNIX};
  const size_t length = name.copy(address.sun_path, sizeof address.sun_path - 1);
  return ListenOn(AF_UNIX, SOCK_STREAM, address, offsetof(sockaddr_un, sun_path) + length);
}

// The address goes through a descriptor, so the folder's path may be long. Like the system bus, the
// socket is open to every user: it is made so, since a guest could swap a link in before a chmod.
std::string ListenInFolder(const fs::path& folder, Fd& listener) {
  const Fd place(open(folder.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (!place) FailErrno("cannot open the folder for it");
  const std::string name = RandomHex(8) + ".sock";
  const mode_t mask = umask(0111);
  try {
    listener = ListenOnUnixName(fmt::format("/proc/self/fd/{}/{}", place.get(), name));
  } catch (const Error&) {
    umask(mask);
    throw;
  }
  umask(mask);
  return folder / name;
}

}  // namespace

CanaryListeners::CanaryListeners(const Surroundings& around) {
  Add(tcp_, [](Fd& fd) { return "http:" + ListenOnIpv4Loopback(SOCK_STREAM, fd); });
  Add(udp_, [](Fd& fd) { return "udp:" + ListenOnIpv4Loopback(SOCK_DGRAM, fd); });
  // Asking a kernel that lacks IPv6 could make it load the module.
  if (fs::exists("/proc/net/if_inet6")) {
    Add(tcp_, [](Fd& fd) { return "http:" + ListenOnIpv6Loopback(SOCK_STREAM, fd); });
    Add(udp_, [](Fd& fd) { return "udp:" + ListenOnIpv6Loopback(SOCK_DGRAM, fd); });
  }
  Add(abstract_, [&](Fd& fd) {
    fd = ListenOnUnixName('\0' + abstract_name_);
    return "abstract:" + abstract_name_;
  });
  for (const fs::path& folder : {around.home(), fs::path(around.folder)}) {
    Add(files_, [&](Fd& fd) { return "file:" + ListenInFolder(folder, fd); });
  }
  server_ = std::thread([this] { Serve(); });
}

CanaryListeners::~CanaryListeners() {
  // Closing would not do: a child that has not yet called exec may hold the pipe too.
  if (!WriteAll(stop_.write.get(), "x")) stop_.write.Close();
  server_.join();
  for (const std::string& target : files_.targets) unlink(&target[target.find(':') + 1]);
}

Strings CanaryListeners::HeardTargets() const {
  Strings heard;
  for (const Listener& listener : listeners_) {
    if (listener.has_heard) heard.push_back(listener.target);
  }
  return heard;
}

void CanaryListeners::Add(ListenerTargets& kind, const std::function<std::string(Fd&)>& open) {
  try {
    Fd socket;
    kind.targets.push_back(open(socket));
    listeners_.emplace_back(std::move(socket), kind.targets.back());
  } catch (const Error& error) {
    if (kind.fault.empty()) kind.fault = error.what();
  }
}

std::string CanaryListeners::Answer() const {
  return fmt::format(
      "HTTP/1.1 200 OK\r\nETag: \"{}\"\r\nContent-Length: 0\r\nConnection: close\r\n\r\n", token_);
}

void CanaryListeners::AnswerDatagram(Listener& listener) const {
  std::array<char, 256> request{};
  sockaddr_storage sender{};
  socklen_t size = sizeof sender;
  auto* const address = reinterpret_cast<sockaddr*>(&sender);
  recvfrom(listener.socket.get(), request.data(), request.size() - 1, 0, address, &size);
  const std::string host = "Host: " + listener.target.substr(listener.target.find(':') + 1);
  if (std::string_view(request.data()).find(host) == std::string_view::npos) return;
  listener.has_heard = true;
  const std::string answer = Answer();
  sendto(listener.socket.get(), answer.data(), answer.size(), 0, address, size);
}

// It never waits for one caller, so a silent one cannot hold up the rest.
void CanaryListeners::Serve() {
  std::vector<Fd> callers;
  while (true) {
    std::vector<pollfd> waiting = {{.fd = stop_.read.get(), .events = POLLIN}};
    for (const Fd& caller : callers) waiting.push_back({.fd = caller.get(), .events = POLLIN});
    for (const Listener& listener : listeners_) {
      waiting.push_back({.fd = listener.socket.get(), .events = POLLIN});
    }
    if (poll(waiting.data(), waiting.size(), -1) < 0 && errno != EINTR) return;
    auto event = waiting.begin();
    if (event->revents != 0) return;
    for (Fd& caller : callers) {
      if ((++event)->revents == 0) continue;
      std::array<char, 4096> request;
      const std::string answer = Answer();
      if (recv(caller.get(), request.data(), request.size(), 0) > 0) {
        send(caller.get(), answer.data(), answer.size(), MSG_NOSIGNAL);
      }
      caller.Close();
    }
    std::erase_if(callers, [](const Fd& caller) { return !caller; });
    for (Listener& listener : listeners_) {
      if ((++event)->revents == 0) continue;
      if (listener.target.starts_with("udp:")) {
        AnswerDatagram(listener);
        continue;
      }
      if (callers.size() == kMostCallers) callers.erase(callers.begin());
      callers.emplace_back(
          accept4(listener.socket.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
    }
  }
}

}  // namespace sm
