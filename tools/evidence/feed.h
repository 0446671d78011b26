// One of the public services that `evidence update` asks, no faster than it allows.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "fixtures/remote/http.h"
#include "tools/evidence/update.h"

namespace sm {

class Feed {
 public:
  Feed(HttpClient::Options options, std::chrono::seconds pause, const AdvisoryServices& services);

  const std::string& name() const { return client_.options().name; }

  // It could not be reached, or kept refusing, and is not asked again.
  bool is_down() const { return is_down_; }

  // These throw unless the service answers with JSON, or the second with "not found".
  Json Ask(const HttpRequest& request) { return client_.JsonOf(Send(request)); }
  std::optional<Json> AskIfThere(const HttpRequest& request);

 private:
  HttpReply Send(const HttpRequest& request);

  HttpClient client_;
  std::chrono::seconds pause_;
  const AdvisoryServices& services_;
  std::chrono::seconds next_wait_{};
  bool is_down_ = false;
};

}  // namespace sm
