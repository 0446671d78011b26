#include "tools/evidence/check.h"

#include <algorithm>
#include <set>
#include <string>

#include "matrices/evidence/evidence.h"
#include "matrices/evidence/store.h"
#include "matrices/kernel/cves.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

class BodyChecker {
 public:
  BodyChecker(const Settings& settings, Date today, EvidenceCheck& check)
      : settings_(settings),
        policy_(LoadEvidencePolicy(settings)),
        today_(FormatDate(today)),
        check_(check) {}

  void Check(const std::string& kind, const std::string& name) {
    place_ = kind + "/" + name;
    const Body body = LoadBody(settings_, kind, name).value();
    const std::string known_through = body.document["known_through"];
    for (const Strings* dates : {&body.refused_dates, &body.disregarded_dates}) {
      check_.faults.insert(check_.faults.end(), dates->begin(), dates->end());
    }
    are_dates_faulted_ = !body.refused_dates.empty();
    CheckDate("known_through", known_through);
    if (const int days = DaysBetween(known_through, today_); days > policy_.stale_after_days) {
      check_.stale.push_back(
          fmt::format("{}: known through {}, {} days ago", place_, known_through, days));
    }
    if (kind == kKernelKind) return CheckKernelCves();
    for (const Advisory& advisory : body.advisories) CheckAdvisory(advisory);
    for (const char* key : {"releases", "second_hand"}) {
      for (const Release& release : ReleasesIn(body.document, key, name)) {
        CheckDate(release.version.text, release.date);
      }
    }
    for (const InstallPath& path : PathsIn(body.document, name)) {
      CheckPath(path, body.document.value("engine", ""));
    }
  }

 private:
  void AddFault(const std::string& what, std::string_view cause) {
    check_.faults.push_back(fmt::format("{}: {} {}", place_, Printable(what, 80), cause));
  }

  void CheckDate(const std::string& what, const std::string& date) {
    if (date <= today_ || are_dates_faulted_) return;
    AddFault(what, fmt::format("is dated {}, in the future", date));
  }

  void CheckAdvisory(const Advisory& advisory) {
    if (!advisory.withdrawn.empty()) return;
    if (advisory.sources.empty()) AddFault(advisory.id, "has no source");
    CheckDate(advisory.id, std::max({advisory.published, advisory.disclosed, advisory.public_by}));
    if (advisory.second_hand) return;
    const std::string name = place_ + ": " + advisory.id;
    if (advisory.impact() == kUnclassified) check_.notes.push_back(name + " has no class");
    if (advisory.public_since().empty()) check_.notes.push_back(name + " has no date");
  }

  void CheckKernelCves() {
    if (are_dates_faulted_) return;
    KernelCveList list = LoadKernelCves(settings_);
    AddUbuntuRecords(settings_, list);
    for (const KernelCve& cve : list.cves) {
      const std::string name = place_ + ": " + cve.id;
      if (cve.entry_point.empty()) check_.notes.push_back(name + " has no entry point");
      if (cve.shipped.empty() && cve.imported.empty() && !cve.own_ranges) {
        check_.notes.push_back(name + " has no versions");
      }
    }
  }

  void CheckPath(const InstallPath& path, const std::string& engine) {
    for (const Pin& pin : path.pins) CheckDate(pin.version.text, pin.date);
    if (path.open.empty() && path.declined.empty()) return;
    const Body advisories = LoadBody(settings_, "advisories", engine).value_or(Body());
    std::set<std::string> known;
    for (const Advisory& advisory : advisories.advisories) known.insert(advisory.id);
    for (const Strings* ids : {&path.open, &path.declined}) {
      for (const std::string& id : *ids) {
        if (!known.contains(id)) AddFault(id, fmt::format("is no advisory of '{}'", engine));
      }
    }
  }

  const Settings& settings_;
  EvidencePolicy policy_;
  std::string today_;
  EvidenceCheck& check_;
  std::string place_;
  bool are_dates_faulted_ = false;  // By the loader, so that none is listed twice.
};

}  // namespace

EvidenceCheck CheckEvidence(const Settings& settings, Date today) {
  EvidenceCheck check;
  BodyChecker checker(settings, today, check);
  for (const std::string& kind : EvidenceKinds()) {
    for (const std::string& name : BodyNames(settings, kind)) {
      ++check.bodies;
      try {
        checker.Check(kind, name);
      } catch (const std::exception& error) {
        check.faults.emplace_back(error.what());
      }
    }
  }
  return check;
}

}  // namespace sm
