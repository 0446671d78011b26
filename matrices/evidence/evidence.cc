#include "matrices/evidence/evidence.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "matrices/evidence/devices.h"
#include "matrices/support/date.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

// A fork's label may name an older release than its source is. The label stays the version's text.
Version JudgedVersion(Version label, const Json& path) {
  if (!path.contains("declares")) return label;
  if (!path["declares"].contains(label.text)) {
    label.is_snapshot = true;
    return label;
  }
  const std::string declared = path["declares"][label.text];
  std::optional<Version> version = ParseRelease(declared);
  if (!version) Fail("declares: '{}' is not an upstream version", Printable(declared, 60));
  version->text = label.text;
  version->suffix = label.suffix;
  return *version;
}

InstallPath PathOf(const std::string& id, const Json& document) {
  InstallPath path{.id = id,
                   .follows = document.value("follows", ""),
                   .open = document.value("open", Strings()),
                   .declined = document.value("declined", Strings()),
                   .notes = document.value("notes", "")};
  if (path.follows.empty()) Fail("the key 'follows' is missing");
  for (const Json& pin : document.value("pins", Json::array())) {
    const std::string text = pin.at("version");
    const std::string date = pin.at("date");
    const auto version = ParseVersion(text);
    if (!version) Fail("'{}' is not a version", Printable(text, 60));
    if (!ParseDate(date)) Fail("'{}' is not a date", Printable(date, 60));
    if (!path.pins.empty() && date < path.pins.back().date) {
      Fail("the pin of {} is out of order; list the oldest first", date);
    }
    path.pins.push_back({date, JudgedVersion(*version, document)});
  }
  return path;
}

std::optional<Body> LoadCredibleBody(const Settings& settings, const std::string& kind,
                                     const std::string& name, const ShippedView& view) {
  std::optional<Body> body = LoadBody(settings, kind, name, view);
  if (body && !body->refused_dates.empty()) {
    Fail("{}; correct the date, or this host's clock", body->refused_dates.front());
  }
  return body;
}

void AddPins(const Settings& settings, const Product& product, std::optional<int> before,
             Evidence& evidence) {
  for (const std::string& id : product.lineage) {
    const auto body =
        LoadCredibleBody(settings, "pins", id, {TakesShippedData(product, id), before});
    if (!body) continue;
    // A variant that swaps the engine shares no pin with the product that it extends.
    if (body->document.value("engine", evidence.engine) != evidence.engine) return;
    evidence.known_through["pins"] = body->document["known_through"];
    evidence.own_numbers = body->document.value("own_numbers", false);
    evidence.paths = PathsIn(body->document, id);
    evidence.revisions.insert(body->revisions.begin(), body->revisions.end());
    if (body->document.contains("lacks") && HasShippedMachine(product, id)) {
      evidence.lacks = body->document["lacks"].get<Strings>();
    }
    return;
  }
}

std::string NewestDate(const Evidence& evidence) {
  std::string newest;
  for (const auto& [kind, date] : evidence.known_through) newest = std::max(newest, date);
  for (const Advisory& advisory : evidence.advisories) {
    newest = std::max({newest, advisory.public_since(), advisory.withdrawn});
  }
  for (const Release& release : evidence.releases) newest = std::max(newest, release.date);
  for (const InstallPath& path : evidence.paths) {
    if (!path.pins.empty()) newest = std::max(newest, path.pins.back().date);
  }
  return newest;
}

void KeepWhatWasPublic(Evidence& evidence) {
  std::vector<Advisory> all = std::exchange(evidence.advisories, {});
  std::sort(all.begin(), all.end(), [](const Advisory& a, const Advisory& b) {
    return std::pair(a.public_since(), a.id) < std::pair(b.public_since(), b.id);
  });
  for (Advisory& advisory : all) {
    if (!advisory.IsPublicOn(evidence.as_of)) continue;
    auto& list = advisory.second_hand ? evidence.second_hand : evidence.advisories;
    list.push_back(std::move(advisory));
  }
  const auto is_later = [&](const auto& dated) { return dated.date > evidence.as_of; };
  std::copy_if(evidence.releases.begin(), evidence.releases.end(),
               std::back_inserter(evidence.later), is_later);
  std::erase_if(evidence.releases, is_later);
  std::erase_if(evidence.announced, is_later);
  for (InstallPath& path : evidence.paths) std::erase_if(path.pins, is_later);
}

}  // namespace

std::vector<Release> ReleasesIn(const Json& document, const std::string& key,
                                const std::string& engine) {
  std::vector<Release> releases;
  const Json dates = document.value(key, Json::object());
  for (const auto& entry : dates.items()) {
    const auto version = ParseRelease(entry.key());
    if (!version || !entry.value().is_string() || !ParseDate(entry.value().get<std::string>())) {
      Fail("evidence/releases/{}: '{}' is not an upstream version with a date", engine,
           Printable(entry.key(), 60));
    }
    releases.push_back({*version, entry.value()});
  }
  return releases;
}

std::vector<InstallPath> PathsIn(const Json& document, const std::string& product) {
  std::vector<InstallPath> paths;
  const Json declared = document.value("paths", Json::object());
  for (const auto& entry : declared.items()) {
    try {
      paths.push_back(PathOf(entry.key(), entry.value()));
    } catch (const std::exception& error) {
      Fail("evidence/pins/{}: paths.{}: {}", product, Printable(entry.key(), 60), error.what());
    }
  }
  return paths;
}

Evidence LoadEvidence(const Settings& settings, const Product& product, std::optional<int> before) {
  Evidence evidence{.engine = product.engine(),
                    .today = FormatDate(Today()),
                    .policy = LoadEvidencePolicy(settings),
                    .chosen_path = product.document.value("install_path", "")};
  const auto load = [&](const std::string& kind) {
    auto body = LoadCredibleBody(settings, kind, evidence.engine, {.before = before});
    if (!body) return Body{.document = Json::object()};
    evidence.known_through[kind] = body->document["known_through"];
    evidence.revisions.insert(body->revisions.begin(), body->revisions.end());
    return std::move(*body);
  };
  Body advisories = load("advisories");
  evidence.advisories = std::move(advisories.advisories);
  evidence.incomplete = advisories.document.value("incomplete", "");
  evidence.fuzzing = load("fuzzing").document;
  const Json releases = load("releases").document;
  evidence.releases = ReleasesIn(releases, "releases", evidence.engine);
  evidence.announced = ReleasesIn(releases, "second_hand", evidence.engine);
  AddPins(settings, product, before, evidence);
  evidence.as_of = settings.as_of ? FormatDate(*settings.as_of) : NewestDate(evidence);
  KeepWhatWasPublic(evidence);
  return evidence;
}

Finding JudgeEvidence(const Settings& settings, const Product& product,
                      const std::function<Finding(const Evidence&)>& judge) {
  const Evidence evidence = LoadEvidence(settings, product);
  Finding finding = judge(evidence);
  std::vector<EarlierFinding> earlier;
  for (const int revision : evidence.revisions) {
    try {
      const Finding then = judge(LoadEvidence(settings, product, revision));
      earlier.push_back({revision, std::string(NameOf(then.verdict)), then.items, then.limits});
    } catch (const Error&) {
      // The operator's files lean on what was shipped later, so no earlier release read them.
      earlier.push_back({.before = revision});
    }
  }
  if (!earlier.empty()) finding.documentary.earlier = std::move(earlier);
  return finding;
}

int DaysBetween(const std::string& from, const std::string& to) {
  return static_cast<int>((ParseDate(to).value() - ParseDate(from).value()).count());
}

Finding NoEvidence(const Evidence& evidence, const std::string& kind) {
  const std::string engine = evidence.engine.empty() ? "<engine>" : evidence.engine;
  return {.verdict = Verdict::kInconclusive,
          .reason = fmt::format("no evidence on the {} of {}; add it as evidence/{}/{}.yaml", kind,
                                kind == "pins" ? "this product" : engine, kind,
                                kind == "pins" ? "<product>" : engine),
          .documentary = {.engine = evidence.engine}};
}

Finding NeverClearIfIncomplete(Finding finding, const Evidence& evidence) {
  if (evidence.incomplete.empty()) return finding;
  if (finding.verdict == Verdict::kClear) finding.verdict = Verdict::kInconclusive;
  finding.reason += "; the list of advisories is incomplete";
  finding.details["incomplete_because"] = evidence.incomplete;
  finding.documentary.incomplete = true;
  return finding;
}

Finding WithDates(Finding finding, const Evidence& evidence, const Strings& kinds) {
  std::map<std::string, std::string> dates;
  Json stale = Json::array();
  Strings stale_kinds;
  for (const auto& [kind, date] : evidence.known_through) {
    if (!Contains(kinds, kind)) continue;
    dates[kind] = date;
    const int days = DaysBetween(date, evidence.today);
    if (days <= evidence.policy.stale_after_days) continue;
    stale.push_back({{"body", kind}, {"known_through", date}, {"days", days}});
    stale_kinds.push_back(fmt::format("{} known through {}", kind, date));
    if (evidence.policy.fail_when_stale) {
      finding.verdict = Verdict::kExposed;
      finding.items.push_back("stale-" + kind);
    }
  }
  if (!stale.empty()) finding.reason += fmt::format(" (stale: {})", Join(stale_kinds));
  finding.documentary.engine = evidence.engine;
  finding.documentary.as_of = evidence.as_of;
  finding.documentary.known_through = dates;
  finding.details["stale"] = stale;
  return finding;
}

}  // namespace sm
