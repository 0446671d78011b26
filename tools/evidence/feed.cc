#include "tools/evidence/feed.h"

#include <algorithm>
#include <utility>

namespace sm {
namespace {

constexpr std::chrono::seconds kFirstBackOff(15);
constexpr std::chrono::seconds kLongestWait(300);
constexpr int kTries = 4;

HttpClient::Options Paced(HttpClient::Options options) {
  options.attempts = 1;
  options.use_proxy = true;
  return options;
}

}  // namespace

Feed::Feed(HttpClient::Options options, std::chrono::seconds pause,
           const AdvisoryServices& services)
    : client_(Paced(std::move(options))), pause_(pause), services_(services) {
  ParseBaseUrl(client_.options().url, client_.options().name);
}

std::optional<Json> Feed::AskIfThere(const HttpRequest& request) {
  const HttpReply reply = Send(request);
  if (reply.Is(404)) return std::nullopt;
  return client_.JsonOf(reply);
}

HttpReply Feed::Send(const HttpRequest& request) {
  if (is_down_) Fail("{} was not asked again after it failed", name());
  std::chrono::seconds back_off = kFirstBackOff;
  for (int tries = 1;; ++tries, back_off *= 2) {
    if (next_wait_.count() > 0) services_.sleep(next_wait_);
    next_wait_ = pause_;
    HttpReply reply = client_.Send(request, After(services_.timeout));
    // NVD answers a wrong key so, and gives the cause only in a header.
    if (reply.Is(404) && Trim(reply.body).empty() && !client_.options().headers.empty()) {
      is_down_ = true;
      Fail(
          "{} answered HTTP 404 with no body, as it does for an invalid API key; check "
          "NVD_API_KEY, or unset it",
          name());
    }
    const bool may_pass = reply.end == HttpReply::End::kCut ||
                          reply.end == HttpReply::End::kTimedOut || reply.Is(403) ||
                          reply.Is(429) || reply.status >= 500;
    const auto wait =
        std::max(back_off, std::chrono::ceil<std::chrono::seconds>(reply.retry_after));
    if (!may_pass || tries == kTries || wait > kLongestWait) {
      is_down_ = may_pass || reply.end == HttpReply::End::kNotSent;
      return reply;
    }
    next_wait_ = wait;
  }
}

}  // namespace sm
