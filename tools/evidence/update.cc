#include "tools/evidence/update.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "fixtures/remote/http.h"
#include "matrices/support/date.h"
#include "matrices/support/error.h"
#include "tools/evidence/fields.h"

namespace sm {
namespace {

// NVD allows 5 requests in 30 s, answers 403 beyond that, and asks for this pause even with a key
// (https://nvd.nist.gov/developers/start-here). OSV sets no limit.
constexpr std::chrono::seconds kNvdPause(6);
constexpr std::chrono::seconds kFirstBackOff(15);
constexpr std::chrono::seconds kLongestWait(300);
constexpr int kTries = 4;
constexpr int kMaxPages = 200;
constexpr int kNvdPageSize = 200;  // Up to 2,000 are allowed, which could pass kMaxReplyBytes.

// One service, asked no faster than it allows.
class Feed {
 public:
  Feed(HttpClient::Options options, std::chrono::seconds pause, const AdvisoryServices& services)
      : client_(Paced(std::move(options))), pause_(pause), services_(services) {
    ParseBaseUrl(client_.options().url, client_.options().name);
  }

  const std::string& name() const { return client_.options().name; }

  Json Ask(const HttpRequest& request) {
    if (is_down_) Fail("{} was not asked again after it failed", name());
    std::chrono::seconds back_off = kFirstBackOff;
    for (int tries = 1;; ++tries, back_off *= 2) {
      if (next_wait_.count() > 0) services_.sleep(next_wait_);
      next_wait_ = pause_;
      const HttpReply reply = client_.Send(request, After(services_.timeout));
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
        return client_.JsonOf(reply);
      }
      next_wait_ = wait;
    }
  }

 private:
  static HttpClient::Options Paced(HttpClient::Options options) {
    options.attempts = 1;
    options.use_proxy = true;
    return options;
  }

  HttpClient client_;
  std::chrono::seconds pause_;
  const AdvisoryServices& services_;
  std::chrono::seconds next_wait_{};
  bool is_down_ = false;
};

// https://google.github.io/osv.dev/post-v1-query/
void QueryOsv(Feed& osv, const Json& package, Importer& importer) {
  Json query = {{"package", package}};
  for (int page = 0; page < kMaxPages; ++page) {
    const Json reply = osv.Ask({.method = "POST", .json = query});
    for (const Json& record : ListIn(reply, "vulns")) importer.Add(record, osv.name());
    const std::string token = TextIn(reply, "next_page_token");
    // No records is "{}". Anything else is not this API, and must not pass for no records.
    if (!reply.empty() && !reply.contains("vulns") && token.empty()) {
      Fail("{} gave an answer that is not OSV's", osv.name());
    }
    if (token.empty()) return;
    query["page_token"] = token;
  }
  Fail("{} gave more than {} pages", osv.name(), kMaxPages);
}

// By keyword, since a new record has no CPE until NVD has analysed it. Each engine has few records,
// so all are asked for every time, and a missed update leaves no gap.
void QueryNvd(Feed& nvd, const std::string& keyword, Importer& importer) {
  size_t start = 0;
  for (int page = 0; page < kMaxPages; ++page) {
    const Json reply =
        nvd.Ask({.path = fmt::format("?keywordSearch={}&resultsPerPage={}&startIndex={}",
                                     EscapeForUrl(keyword), kNvdPageSize, start)});
    const Json& records = ListIn(reply, "vulnerabilities");
    const Json total = reply.value("totalResults", Json());
    if (!total.is_number_unsigned()) Fail("{} gave an answer that is not NVD's", nvd.name());
    for (const Json& record : records) importer.Add(record, nvd.name());
    start += records.size();
    if (start >= total.get<size_t>()) return;
    if (records.empty()) Fail("{} stopped at {} of {} records", nvd.name(), start, total.dump());
  }
  Fail("{} gave more than {} pages", nvd.name(), kMaxPages);
}

// Descriptions write "Cloud Hypervisor" as well as "cloud-hypervisor".
Strings NvdKeywords(const KnownEngine& engine) {
  const std::string words = Join(Split(engine.id, "-"), " ");
  return words == engine.id ? Strings{engine.id} : Strings{engine.id, words};
}

}  // namespace

void FetchAdvisories(const AdvisoryServices& services, const std::string& only_engine,
                     Importer& importer) {
  if (!only_engine.empty()) FindEngine(importer.engines(), only_engine);
  Feed osv({.name = "OSV (--osv-url)", .url = services.osv_url}, {}, services);
  Feed nvd(
      {.name = "NVD (--nvd-url)",
       .url = services.nvd_url,
       .headers = services.nvd_key.empty() ? Strings() : Strings{"apiKey: " + services.nvd_key},
       .secrets = {services.nvd_key}},
      kNvdPause, services);
  const std::string today = FormatDate(Today());
  for (const KnownEngine& engine : importer.engines()) {
    if (!only_engine.empty() && engine.id != only_engine) continue;
    const size_t faults = importer.fault_count();
    const auto attempt = [&](const auto& query) {
      try {
        query();
      } catch (const Error& error) {
        importer.AddFault(fmt::format("{}: {}", engine.id, error.what()));
      }
    };
    for (const Json& package : engine.osv_packages)
      attempt([&] { QueryOsv(osv, package, importer); });
    for (const std::string& keyword : NvdKeywords(engine)) {
      attempt([&] { QueryNvd(nvd, keyword, importer); });
    }
    if (importer.fault_count() == faults) importer.SetKnownThrough(engine.id, today);
  }
}

}  // namespace sm
