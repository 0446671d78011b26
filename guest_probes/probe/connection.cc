#include "guest_probes/probe/connection.h"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <stdexcept>

namespace sm::probe {
namespace {

template <typename Address>
SocketAddress StoredAddress(const Address& address, size_t size = sizeof(Address)) {
  SocketAddress stored{.size = static_cast<socklen_t>(size)};
  std::memcpy(&stored.storage, &address, sizeof address);
  return stored;
}

}  // namespace

SocketAddress InternetAddress(const std::string& text) {
  const size_t colon = text.rfind(':');
  const std::string host = text.substr(0, colon);
  const in_port_t port = htons(std::stoi(text.substr(colon + 1)));
  sockaddr_in four{.sin_family = AF_INET, .sin_port = port};
  if (inet_pton(AF_INET, host.c_str(), &four.sin_addr) == 1) return StoredAddress(four);
  sockaddr_in6 six{.sin6_family = AF_INET6, .sin6_port = port};
  if (host.starts_with('[') &&
      inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &six.sin6_addr) == 1) {
    return StoredAddress(six);
  }
  throw std::invalid_argument("not a numeric address: " + text);
}

SocketAddress UnixAddress(const std::string& name) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (name.size() >= sizeof address.sun_path) throw std::length_error("too long a socket's name");
  name.copy(address.sun_path, name.size());
  return StoredAddress(address, offsetof(sockaddr_un, sun_path) + name.size());
}

Connection::Connection(std::chrono::milliseconds patience)
    : deadline_(std::chrono::steady_clock::now() + patience) {}

Connection::~Connection() {
  if (fd_ >= 0) close(fd_);
}

bool Connection::Open(const SocketAddress& peer, int type) {
  if (fd_ >= 0) close(fd_);
  fd_ = socket(peer.storage.ss_family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  return fd_ >= 0;
}

bool Connection::Connect(const SocketAddress& peer) {
  if (connect(fd_, reinterpret_cast<const sockaddr*>(&peer.storage), peer.size) == 0) return true;
  if (errno != EINPROGRESS || !Await(POLLOUT)) return false;
  int error = 0;
  socklen_t size = sizeof error;
  // If a filter refuses this, the connection stands until something else shows that it does not.
  getsockopt(fd_, SOL_SOCKET, SO_ERROR, &error, &size);
  errno = error;
  return error == 0;
}

// With write and read, which a filter that allows a connection can hardly refuse.
bool Connection::Send(std::string_view bytes) {
  while (!bytes.empty()) {
    if (!Await(POLLOUT)) return false;
    const ssize_t count =
        addressee_
            ? sendto(fd_, bytes.data(), bytes.size(), 0,
                     reinterpret_cast<const sockaddr*>(&addressee_->storage), addressee_->size)
            : write(fd_, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

std::optional<std::string> Connection::Receive(size_t count) {
  while (received_.size() < count) {
    if (!ReceiveMore()) return std::nullopt;
  }
  std::string taken = received_.substr(0, count);
  received_.erase(0, count);
  return taken;
}

std::optional<std::string> Connection::ReceiveHead() {
  constexpr std::string_view kEnd = "\r\n\r\n";
  constexpr size_t kLongestHead = 16384;
  while (received_.find(kEnd) == std::string::npos) {
    if (received_.size() > kLongestHead) return Receive(kLongestHead);
    if (!ReceiveMore()) return std::nullopt;
  }
  return Receive(received_.find(kEnd) + kEnd.size());
}

bool Connection::Pause() const {
  if (std::chrono::steady_clock::now() >= deadline_) return false;
  poll(nullptr, 0, 20);
  return true;
}

bool Connection::Await(short event) const {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
  pollfd waiting{.fd = fd_, .events = event};
  const int ready = poll(&waiting, 1, left.count() > 0 ? static_cast<int>(left.count()) : 0);
  if (ready == 0) errno = ETIMEDOUT;
  return ready > 0;
}

bool Connection::ReceiveMore() {
  std::array<char, 1024> buffer;
  const ssize_t count = Await(POLLIN) ? read(fd_, buffer.data(), buffer.size()) : -1;
  if (count == 0) errno = EPIPE;
  if (count > 0) received_.append(buffer.data(), count);
  return count > 0;
}

}  // namespace sm::probe
