// For tests: a loopback server with /kev.json, /cve/<id> and /v1/vulns/<id>.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "tools/evidence/loopback_server.h"
#include "tools/evidence/sample_kernel_records.h"

namespace sm {

// Unless told otherwise, it has one entry of KEV, a bare record of each CVE, and none of Ubuntu's.
class KernelFeeds {
 public:
  const std::string& url() const { return server_.url(); }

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
  LoopbackServer server_{[this](httplib::Server& server) {
    server.Get(".*", [this](const auto& request, auto& reply) { Reply(request.path, reply); });
  }};
};

}  // namespace sm
