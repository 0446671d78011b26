#include "tools/evidence/kernel_update.h"

#include "matrices/support/date.h"
#include "tools/evidence/feed.h"
#include "tools/evidence/fields.h"

namespace sm {
namespace {

void QueryKev(Feed& kev, Importer& importer) {
  const Json catalogue = kev.Ask({});
  const Json& entries = ListIn(catalogue, "vulnerabilities");
  if (entries.empty() || !catalogue.contains("catalogVersion")) {
    Fail("{} gave an answer that is not the catalogue", kev.name());
  }
  for (const Json& entry : entries) importer.Add(entry, kev.name());
}

void QueryCveRecord(Feed& cves, const std::string& id, Importer& importer) {
  const Json record = cves.Ask({.path = "/" + id});
  if (TextIn(ObjectIn(record, "cveMetadata"), "cveId") != id) {
    Fail("{} gave an answer that is not the record of {}", cves.name(), id);
  }
  importer.Add(record, cves.name());
}

// https://google.github.io/osv.dev/get-v1-vulns/
void QueryUbuntuRecord(Feed& osv, const std::string& id, Importer& importer) {
  const std::optional<Json> record = osv.AskIfThere({.path = "/vulns/UBUNTU-" + id});
  if (record) importer.Add(*record, osv.name());
}

}  // namespace

void FetchKernelCves(const AdvisoryServices& services, const KernelBuild& running,
                     Importer& importer) {
  const size_t faults = importer.fault_count();
  // One fault is enough for a service that is down.
  const auto attempt = [&](const Feed& feed, const auto& query) {
    try {
      if (!feed.is_down()) query();
    } catch (const Error& error) {
      importer.AddFault(fmt::format("{}: {}", kLinux, error.what()));
    }
  };
  Feed kev({.name = "KEV (--kev-url)", .url = services.kev_url}, {}, services);
  Feed cves({.name = "the CVE Program (--cve-url)", .url = services.cve_url}, {}, services);
  attempt(kev, [&] { QueryKev(kev, importer); });
  const std::set<std::string> ids = importer.kernel().ListedIds();
  for (const std::string& id : ids) attempt(cves, [&] { QueryCveRecord(cves, id, importer); });
  if (running.maker == KernelBuild::Maker::kUbuntu) {
    Feed osv(
        {.name = "OSV (--osv-url)", .url = services.osv_url.substr(0, services.osv_url.rfind('/'))},
        {}, services);
    for (const std::string& id : ids) attempt(osv, [&] { QueryUbuntuRecord(osv, id, importer); });
  }
  if (importer.fault_count() > faults) return;
  std::vector<Version> out_today;
  if (running.upstream) out_today.push_back(*running.upstream);
  importer.kernel().SetKnownThrough(FormatDate(Today()), out_today);
}

}  // namespace sm
