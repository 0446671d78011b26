// For tests: a loopback server with /kev.json, /cve/<id> and /v1/vulns/<id>.
#pragma once

#include <httplib.h>

#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "tools/evidence/sample_kernel_records.h"

namespace sm {

// Unless told otherwise, it has one entry of KEV, a bare record of each CVE, and none of Ubuntu's.
class KernelFeeds {
 public:
  KernelFeeds() {
    server_.Get(".*", [this](const auto& request, auto& reply) { Reply(request.path, reply); });
    url_ = "http://127.0.0.1:" + std::to_string(server_.bind_to_any_port("127.0.0.1"));
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  KernelFeeds(const KernelFeeds&) = delete;
  KernelFeeds& operator=(const KernelFeeds&) = delete;

  ~KernelFeeds() {
    server_.stop();
    thread_.join();
  }

  const std::string& url() const { return url_; }

  void Answer(const std::string& path, const Json& body) {
    const std::lock_guard lock(mutex_);
    answers_[path] = body;
  }

  void RefuseRecords() {
    const std::lock_guard lock(mutex_);
    refuses_records_ = true;
  }

  Strings asked() const {
    const std::lock_guard lock(mutex_);
    return asked_;
  }

 private:
  void Reply(const std::string& path, httplib::Response& reply) {
    const std::lock_guard lock(mutex_);
    asked_.push_back(path);
    Json body = {
        {"cveMetadata", {{"cveId", path.substr(path.rfind('/') + 1)}, {"state", "PUBLISHED"}}},
        {"containers", {{"cna", {{"title", "A flaw"}}}}}};
    if (answers_.contains(path)) {
      body = answers_[path];
    } else if (!path.starts_with("/cve/")) {
      reply.status = 404;
    } else if (refuses_records_) {
      reply.status = 503;
    }
    reply.set_content(DumpJson(body), "application/json");
  }

  mutable std::mutex mutex_;
  std::map<std::string, Json> answers_ = {
      {"/kev.json", KevCatalogue({KevEntry("CVE-2026-31431")})}};
  bool refuses_records_ = false;
  Strings asked_;
  httplib::Server server_;
  std::string url_;
  std::thread thread_;
};

}  // namespace sm
