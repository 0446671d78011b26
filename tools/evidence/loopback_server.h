// For tests: an HTTP server on a free port of the loopback interface.
#pragma once

#include <httplib.h>

#include <functional>
#include <string>
#include <thread>

namespace sm {

// Declare it after whatever its handlers use, so that it stops first.
class LoopbackServer {
 public:
  explicit LoopbackServer(const std::function<void(httplib::Server&)>& add_routes) {
    add_routes(server_);
    url_ = "http://127.0.0.1:" + std::to_string(server_.bind_to_any_port("127.0.0.1"));
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;

  ~LoopbackServer() {
    server_.stop();
    thread_.join();
  }

  const std::string& url() const { return url_; }

 private:
  httplib::Server server_;
  std::string url_;
  std::thread thread_;
};

}  // namespace sm
