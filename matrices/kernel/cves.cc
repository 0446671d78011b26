#include "matrices/kernel/cves.h"

#include <algorithm>
#include <tuple>

#include "matrices/kernel/entry_points.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

std::vector<Version> KernelReleasesIn(const Json& holder, const char* key) {
  std::vector<Version> releases;
  for (const std::string& text : holder.value(key, Strings())) {
    const std::optional<Version> release = ParseRelease(text);
    if (!release) Fail("{}: '{}' is not an upstream version", key, Printable(text, 60));
    releases.push_back(*release);
  }
  return releases;
}

std::vector<Range> KernelRangesIn(const Json& holder, const char* key) {
  std::vector<Range> ranges;
  for (const std::string& text : holder.value(key, Strings())) {
    const std::optional<Range> range = ParseRange(text);
    if (!range) Fail("{}: '{}' is not a range such as '>=6.1 <6.1.76'", key, Printable(text, 60));
    ranges.push_back(*range);
  }
  return ranges;
}

KernelVersions KernelVersionsIn(const Json& holder) {
  return {.introduced = KernelReleasesIn(holder, "introduced"),
          .fixed = KernelReleasesIn(holder, "fixed"),
          .reported_fixed = KernelReleasesIn(holder, "reported_fixed"),
          .disputed = KernelRangesIn(holder, "disputed"),
          .omits_stable_fixes = holder.value("omits_stable_fixes", false)};
}

std::string EntryPointIn(const Json& entry) {
  std::string id = entry.value("entry_point", "");
  if (id.empty() || EntryPoints().contains(id)) return id;
  Strings known;
  for (const auto& [name, entry_point] : EntryPoints()) known.push_back(name);
  Fail("entry_point: '{}' is none of {}", Printable(id, 60), Join(known));
}

KernelCve KernelCveOf(const std::string& id, const Json& entry) {
  if (!YearOfCve(id)) Fail("this is not an id such as CVE-2024-1086");
  KernelCve cve{.id = id,
                .subsystem = entry.value("subsystem", ""),
                .entry_point = EntryPointIn(entry),
                .capability = entry.value("capability", ""),
                .module = entry.value("module", ""),
                .kev = entry.value("kev", ""),
                .sources = entry.value("sources", Strings()),
                .shipped = KernelVersionsIn(entry),
                .imported = KernelVersionsIn(entry.value("record", Json::object())),
                .fixed_on = entry.value("fixed_on", Strings())};
  if (entry.contains("affected")) cve.own_ranges = KernelRangesIn(entry, "affected");
  if (entry.contains("record")) cve.sources.emplace_back("imported");
  return cve;
}

Json LoadKernelDocument(const Settings& settings) {
  for (const std::string& name : BodyNames(settings, kKernelKind)) {
    if (name == kLinux) continue;
    Fail("evidence/kernel/{} would never be read: the kernel's CVEs are in linux.yaml",
         Printable(name, 60));
  }
  Body body = LoadBody(settings, kKernelKind, kLinux).value();
  if (!body.refused_dates.empty()) throw Error(body.refused_dates.front());
  return std::move(body.document);
}

}  // namespace

std::optional<int> YearOfCve(const std::string& id) {
  const bool has_shape = id.size() >= 13 && id.size() <= 28 && id.starts_with("CVE-") &&
                         id.find_first_not_of("0123456789", 4) == 8 && id[8] == '-' &&
                         id.find_first_not_of("0123456789", 9) == std::string::npos;
  return has_shape ? std::optional(std::stoi(id.substr(4, 4))) : std::nullopt;
}

KernelCveList LoadKernelCves(const Settings& settings) {
  const Json document = LoadKernelDocument(settings);
  KernelCveList list{.known_through = document["known_through"],
                     .first_year = document["first_year"]};
  std::string place = "reaches";
  try {
    list.reaches = KernelReleasesIn(document, "reaches");
    for (Version& release : KernelReleasesIn(document, "also_reaches")) {
      list.reaches.push_back(std::move(release));
    }
    for (const auto& [id, entry] : document["cves"].items()) {
      place = "cves." + Printable(id, 60);
      if (entry.contains("rejected")) continue;
      KernelCve& cve = list.cves.emplace_back(KernelCveOf(id, entry));
      if (settings.as_of && cve.kev > FormatDate(*settings.as_of)) cve.kev.clear();
    }
  } catch (const std::exception& error) {
    Fail("evidence/kernel/linux: {}: {}", place, error.what());
  }
  std::ranges::sort(list.cves, {}, [](const KernelCve& cve) {
    return std::tuple(YearOfCve(cve.id), cve.id.size(), std::string_view(cve.id));
  });
  return list;
}

void AddUbuntuRecords(const Settings& settings, KernelCveList& list) {
  if (!settings.config) return;
  const Json document = LoadImported(settings, kKernelRecordsKind, "ubuntu").document;
  if (!document.contains("cves")) return;
  for (KernelCve& cve : list.cves) {
    if (!document["cves"].contains(cve.id)) continue;
    try {
      document["cves"][cve.id].at("packages").get_to(cve.ubuntu);
    } catch (const Json::exception& error) {
      Fail("{}: {}: {}", ImportedFile(settings, kKernelRecordsKind, "ubuntu").string(), cve.id,
           error.what());
    }
  }
}

}  // namespace sm
