#include "matrices/evidence/cve.h"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "matrices/evidence/fuzzing.h"
#include "matrices/results/stored.h"
#include "matrices/support/date.h"

namespace sm {
namespace {

constexpr std::string_view kNobodyLooks =
    "structurally unmeasured, neither safe nor unsafe: no advisory in the window and no fuzzer";

std::string WindowStart(const Evidence& evidence) {
  const std::chrono::year_month_day end(ParseDate(evidence.as_of).value());
  const auto start = end - std::chrono::months(evidence.policy.window_months);
  return FormatDate(start.ok() ? Date(start)
                               : Date(start.year() / start.month() / std::chrono::last));
}

AdvisoryRow RowOnProduct(const Evidence& evidence, const Advisory& advisory) {
  AdvisoryRow row = Outline(advisory);
  if (evidence.IsOutOfReach(advisory)) row.details["lacks_device"] = true;
  return row;
}

// Says how many of the advisories that a finding counts need a device, and whether the VM has it.
void AddDevices(const Evidence& evidence, const std::vector<const Advisory*>& counted,
                Finding& finding) {
  int need_device = 0;
  int out_of_reach = 0;
  Strings escapes;
  for (const Advisory* advisory : counted) {
    need_device += advisory->device.empty() ? 0 : 1;
    if (!evidence.IsOutOfReach(*advisory)) continue;
    ++out_of_reach;
    if (advisory->impact() == kEscape) escapes.push_back(advisory->id);
  }
  if (out_of_reach > 0) {
    finding.reason += fmt::format("; {} of them ({} Escape) need a device that this VM lacks",
                                  out_of_reach, escapes.size());
    finding.documentary.escapes_out_of_reach = escapes;
  } else if (need_device > 0) {
    finding.reason +=
        fmt::format("; {} of them need a device, which this VM may have", need_device);
  }
  // Where the VM gains a device, the items stay the same.
  const auto names_device = [](const Advisory& advisory) { return !advisory.device.empty(); };
  if (std::ranges::any_of(evidence.advisories, names_device)) {
    finding.limits["within reach"] = static_cast<double>(std::ssize(counted) - out_of_reach);
  }
}

std::vector<AdvisoryRow> HistoryRows(const Evidence& evidence,
                                     const std::vector<Advisory>& advisories,
                                     const std::string& start) {
  std::vector<AdvisoryRow> rows;
  for (const Advisory& advisory : advisories) {
    AdvisoryRow row = RowOnProduct(evidence, advisory);
    row.details["in_window"] = advisory.public_since().empty() || advisory.public_since() >= start;
    rows.push_back(std::move(row));
  }
  return rows;
}

AdvisoryRow StatusRow(const Evidence& evidence, const Advisory& advisory,
                      const Assessment& assessment) {
  AdvisoryRow row = RowOnProduct(evidence, advisory);
  row.details["status"] = NameOf(assessment.status);
  row.details["why"] = assessment.why;
  if (!assessment.fixed_in.empty()) row.details["fixed_in"] = assessment.fixed_in;
  return row;
}

std::string DescribeOpen(const Strings& open, const Strings& escapes, size_t known) {
  if (open.empty()) return fmt::format("is affected by none of {} advisories", known);
  return fmt::format(
      "is or may be affected by {} of {} advisories{}", open.size(), known,
      escapes.empty() ? "" : ", with the unfixed Escape " + Printable(Join(escapes)));
}

}  // namespace

std::vector<const Advisory*> AdvisoriesInWindow(const Evidence& evidence) {
  const std::string start = WindowStart(evidence);
  std::vector<const Advisory*> advisories;
  for (const Advisory& advisory : evidence.advisories) {
    const std::string since = advisory.public_since();
    if (since.empty() || since >= start) advisories.push_back(&advisory);
  }
  return advisories;
}

bool IsStructurallyUnmeasured(const Evidence& evidence) {
  return evidence.Has("advisories") && AdvisoriesInWindow(evidence).empty() &&
         FuzzingTier(evidence.fuzzing, evidence.as_of) == kNoFuzzingTier;
}

Finding JudgeHistory(const Evidence& evidence) {
  if (!evidence.Has("advisories")) return NoEvidence(evidence, "advisories");
  Finding finding;
  CountsByClass by_class = {{kUnclassified, 0}};
  for (const std::string& impact : ImpactClasses()) by_class[impact] = 0;
  const auto counted = AdvisoriesInWindow(evidence);
  for (const Advisory* advisory : counted) {
    const std::string impact = advisory->impact();
    ++by_class[impact];
    if (impact == kEscape || impact == kUnclassified) finding.items.push_back(advisory->id);
  }
  Strings counts;
  for (const auto& [impact, count] : by_class) {
    if (count > 0) counts.push_back(fmt::format("{} {}", count, impact));
  }
  const std::string start = WindowStart(evidence);
  finding.verdict = finding.items.empty() ? Verdict::kClear : Verdict::kExposed;
  finding.reason =
      fmt::format("{} had {} from {} to {}", evidence.engine,
                  counts.empty() ? "no advisory" : Join(counts), start, evidence.as_of);
  const bool is_unmeasured = IsStructurallyUnmeasured(evidence);
  if (is_unmeasured) {
    finding.verdict = Verdict::kUnmeasured;
    finding.reason = fmt::format("{} is {}", evidence.engine, kNobodyLooks);
  }
  if (!evidence.second_hand.empty()) {
    finding.reason += fmt::format("; {} more known only second-hand", evidence.second_hand.size());
  }
  finding.limits = {{"Escapes", by_class[kEscape]}};
  finding.details = {
      {"window", {{"from", start}, {"to", evidence.as_of}}},
      {"escapes", by_class[kEscape]},
      {"structurally_unmeasured", is_unmeasured},
      {"second_hand", StoredRows(HistoryRows(evidence, evidence.second_hand, start))}};
  finding.total = std::ssize(counted);
  finding.documentary = {.by_class = by_class,
                         .advisories = HistoryRows(evidence, evidence.advisories, start)};
  AddDevices(evidence, counted, finding);
  return WithDates(NeverClearIfIncomplete(finding, evidence), evidence, {"advisories"});
}

Finding JudgeInstalledEngine(const Evidence& evidence, const Build& build,
                             const std::string& host_kernel) {
  if (!evidence.Has("advisories")) return NoEvidence(evidence, "advisories");
  Finding finding;
  std::vector<AdvisoryRow> rows;
  std::vector<const Advisory*> open;
  Strings escapes;
  int affected = 0;
  int inapplicable = 0;
  for (const Advisory& advisory : evidence.advisories) {
    const Assessment assessment = Assess(advisory, build);
    rows.push_back(StatusRow(evidence, advisory, assessment));
    affected += assessment.status == Status::kAffected ? 1 : 0;
    inapplicable += assessment.status == Status::kNotApplicable ? 1 : 0;
    if (!assessment.is_open()) continue;
    finding.items.push_back(advisory.id);
    open.push_back(&advisory);
    if (advisory.impact() == kEscape && !evidence.IsOutOfReach(advisory)) {
      escapes.push_back(advisory.id);
    }
  }
  const std::string name = evidence.engine + " " + Printable(build.version.text, 60);
  finding.verdict = finding.items.empty() ? Verdict::kClear : Verdict::kExposed;
  finding.reason = name + " " + DescribeOpen(finding.items, escapes, rows.size() - inapplicable);
  finding.limits = {{"surely affected", affected}, {"unfixed Escapes", escapes.size()}};
  finding.documentary = {
      .version = build.version.text, .unfixed_escapes = escapes, .advisories = rows};
  AddDevices(evidence, open, finding);
  if (finding.items.empty() && IsStructurallyUnmeasured(evidence)) {
    finding.verdict = Verdict::kUnmeasured;
    finding.reason = fmt::format("{} is {}", name, kNobodyLooks);
  }
  if (inapplicable > 0) {
    finding.reason += fmt::format("; {} more known only of other packages", inapplicable);
  }
  std::vector<AdvisoryRow> hearsay;
  for (const Advisory& advisory : evidence.second_hand) {
    const Assessment assessment = Assess(advisory, build);
    hearsay.push_back(StatusRow(evidence, advisory, assessment));
    if (assessment.is_open()) {
      finding.reason += fmt::format("; {}, known only second-hand, may apply", advisory.id);
    }
  }
  finding.details = {{"second_hand", StoredRows(hearsay)},
                     {"host_kernel", host_kernel},
                     {"host_kernel_cves", "see cve.host-kernel"}};
  if (build.package)
    finding.details["package"] = build.package->name + " " + build.package->version;
  return WithDates(NeverClearIfIncomplete(finding, evidence), evidence, {"advisories"});
}

}  // namespace sm
