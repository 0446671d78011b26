#include "tools/evidence/update.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "matrices/support/date.h"
#include "matrices/support/error.h"
#include "tools/evidence/feed.h"
#include "tools/evidence/fields.h"

namespace sm {
namespace {

// NVD allows 5 requests in 30 s, answers 403 beyond that, and asks for this pause even with a key
// (https://nvd.nist.gov/developers/start-here). OSV sets no limit.
constexpr std::chrono::seconds kNvdPause(6);
constexpr int kMaxPages = 200;
constexpr int kNvdPageSize = 200;  // Up to 2,000 are allowed, which could pass kMaxReplyBytes.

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
