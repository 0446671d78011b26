// One connection with a deadline. Each function that fails leaves the cause in errno: ETIMEDOUT at
// the deadline, and EPIPE if the peer hung up.
#pragma once

#include <sys/socket.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace sm::probe {

struct SocketAddress {
  sockaddr_storage storage{};
  socklen_t size = 0;
};

// From "127.0.0.1:80" or "[::1]:80". Throws on anything else, so no name is ever looked up.
SocketAddress InternetAddress(const std::string& text);

// An abstract name begins with a zero byte. Throws if the name is too long.
SocketAddress UnixAddress(const std::string& name);

class Connection {
 public:
  explicit Connection(std::chrono::milliseconds patience);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // Replaces any socket that was opened before.
  bool Open(const SocketAddress& peer, int type);
  bool Connect(const SocketAddress& peer);
  // In place of Connect, for datagrams: each is then sent with its address.
  void AddressTo(const SocketAddress& peer) { addressee_ = peer; }
  bool Send(std::string_view bytes);

  std::optional<std::string> Receive(size_t count);
  // Up to the empty line that ends the head of an HTTP message.
  std::optional<std::string> ReceiveHead();

  // Waits a moment before another try. False if the deadline has passed.
  bool Pause() const;

 private:
  bool Await(short event) const;
  bool ReceiveMore();

  std::chrono::steady_clock::time_point deadline_;
  int fd_ = -1;
  std::optional<SocketAddress> addressee_;
  std::string received_;
};

}  // namespace sm::probe
