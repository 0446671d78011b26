#include "matrices/evidence/cve.h"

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

std::vector<AdvisoryRow> HistoryRows(const std::vector<Advisory>& advisories,
                                     const std::string& start) {
  std::vector<AdvisoryRow> rows;
  for (const Advisory& advisory : advisories) {
    AdvisoryRow row = Outline(advisory);
    row.details["in_window"] = advisory.public_since().empty() || advisory.public_since() >= start;
    rows.push_back(std::move(row));
  }
  return rows;
}

AdvisoryRow StatusRow(const Advisory& advisory, const Assessment& assessment) {
  AdvisoryRow row = Outline(advisory);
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
  finding.details = {{"window", {{"from", start}, {"to", evidence.as_of}}},

                     {"escapes", by_class[kEscape]},

                     {"structurally_unmeasured", is_unmeasured},

                     {"second_hand", StoredRows(HistoryRows(evidence.second_hand, start))}};
  finding.total = std::ssize(counted);
  finding.documentary = {.by_class = by_class,
                         .advisories = HistoryRows(evidence.advisories, start)};
  return WithDates(finding, evidence, {"advisories"});
}

Finding JudgeInstalledEngine(const Evidence& evidence, const Build& build,
                             const std::string& host_kernel) {
  if (!evidence.Has("advisories")) return NoEvidence(evidence, "advisories");
  Finding finding;
  std::vector<AdvisoryRow> rows;
  Strings escapes;
  int affected = 0;
  int inapplicable = 0;
  for (const Advisory& advisory : evidence.advisories) {
    const Assessment assessment = Assess(advisory, build);
    rows.push_back(StatusRow(advisory, assessment));
    affected += assessment.status == Status::kAffected ? 1 : 0;
    inapplicable += assessment.status == Status::kNotApplicable ? 1 : 0;
    if (!assessment.is_open()) continue;
    finding.items.push_back(advisory.id);
    if (advisory.impact() == kEscape) escapes.push_back(advisory.id);
  }
  const std::string name = evidence.engine + " " + Printable(build.version.text, 60);
  finding.verdict = finding.items.empty() ? Verdict::kClear : Verdict::kExposed;
  finding.reason = name + " " + DescribeOpen(finding.items, escapes, rows.size() - inapplicable);
  finding.limits = {{"surely affected", affected}, {"unfixed Escapes", escapes.size()}};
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
    hearsay.push_back(StatusRow(advisory, assessment));
    if (assessment.is_open()) {
      finding.reason += fmt::format("; {}, known only second-hand, may apply", advisory.id);
    }
  }
  finding.reason += fmt::format("; the CVEs of the host's kernel {} are not assessed", host_kernel);
  finding.documentary = {
      .version = build.version.text, .unfixed_escapes = escapes, .advisories = rows};
  finding.details = {{"second_hand", StoredRows(hearsay)},
                     {"host_kernel", host_kernel},
                     {"host_kernel_cves", "not assessed"}};
  if (build.package)
    finding.details["package"] = build.package->name + " " + build.package->version;
  return WithDates(finding, evidence, {"advisories"});
}

}  // namespace sm
