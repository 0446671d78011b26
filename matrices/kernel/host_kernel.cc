#include "matrices/kernel/host_kernel.h"

#include <fmt/format.h>

#include "matrices/evidence/evidence.h"
#include "matrices/kernel/advice.h"
#include "matrices/kernel/entry_points.h"

namespace sm {
namespace {

constexpr size_t kActionsInReason = 3;

AdvisoryRow KernelCveRow(const SurveyedCve& one, const Reach& reach) {
  AdvisoryRow row{.id = one.cve.id,
                  .details = {{"status", NameOf(one.assessment.status)},
                              {"why", one.assessment.why},
                              {"within_reach", reach.is_within()},
                              {"entry", NameOf(reach.state)},
                              {"because", reach.why}}};
  if (!one.cve.subsystem.empty()) row.details["subsystem"] = one.cve.subsystem;
  if (!one.cve.kev.empty()) row.details["in_kev_since"] = one.cve.kev;
  return row;
}

Json StandpointDetails(const Standpoint& standpoint) {
  std::map<std::string, Strings> by_state;
  for (const auto& [id, state] : standpoint.entry_points) {
    by_state[std::string(NameOf(ReachOfEntryPoint(id, standpoint).state))].push_back(id);
  }
  Json details = by_state;
  details["capabilities"] = standpoint.capabilities;
  return details;
}

std::string DescribeNetAdmin(const GuestReach& guest) {
  if (guest.as_started.capabilities.contains("CAP_NET_ADMIN")) return "as started";
  const auto& nested = guest.in_user_namespace;
  return nested && nested->capabilities.contains("CAP_NET_ADMIN") ? "in a user namespace" : "no";
}

Json GuestDetails(const GuestReach& guest) {
  if (guest.has_own_kernel) return Json::object();
  Json details = {{"entry_points", "model-labelled; no person has reviewed them"},
                  {"holds_net_admin", DescribeNetAdmin(guest)},
                  {"as_started", StandpointDetails(guest.as_started)}};
  if (guest.in_user_namespace) {
    details["in_user_namespace"] = StandpointDetails(*guest.in_user_namespace);
  }
  return details;
}

std::string DescribeKernelCves(const KernelSurvey& survey, const GuestReach& guest,
                               const Finding& finding) {
  const KernelFinding& found = finding.host_kernel;
  const std::string on_host = fmt::format(
      "the host's kernel {} has or may have {} of the {} CVEs listed on {}", Describe(survey.build),
      found.unfixed.value(), survey.cves.size(), survey.known_through);
  if (guest.has_own_kernel && finding.items.empty()) {
    return "the guest has a kernel of its own, and does not call the host's directly; " + on_host;
  }
  if (finding.items.empty()) {
    return on_host + ", and the guest reaches none of them, which says nothing of other flaws";
  }
  std::string text =
      fmt::format("{}, and {} reaches {}", on_host,
                  guest.has_own_kernel ? "through the host's network the guest" : "the guest",
                  finding.items.size());
  const Strings& exploited = found.exploited.value();
  if (!exploited.empty()) text += fmt::format(", {} of them in KEV", exploited.size());
  const Strings advice = found.Advice(kActionsInReason);
  return advice.empty() ? text : fmt::format("{} ({})", text, Join(advice, "; "));
}

}  // namespace

Finding JudgeHostKernel(const KernelSurvey& survey, const GuestReach& guest) {
  Finding finding{.details = GuestDetails(guest)};
  std::vector<AdvisoryRow> rows;
  Strings exploited;
  Strings need_device;
  int sure = 0;
  for (const SurveyedCve* one : survey.Unfixed()) {
    const Reach reach = ReachOf(one->cve, guest);
    rows.push_back(KernelCveRow(*one, reach));
    if (NeedsHostileDevice(one->cve)) need_device.push_back(one->cve.id);
    if (!reach.is_within()) continue;
    finding.items.push_back(one->cve.id);
    if (!one->cve.kev.empty()) exploited.push_back(one->cve.id);
    sure += one->assessment.status == Status::kAffected ? 1 : 0;
  }
  std::vector<ActionRow> actions;
  for (const KernelAction& action : RankKernelActions(survey, guest)) {
    actions.push_back({action.what, std::ssize(action.removes), {{"cves", action.removes}}});
  }
  finding.verdict = finding.items.empty() ? Verdict::kClear : Verdict::kExposed;
  finding.limits = {{"surely affected", sure}, {"in KEV", exploited.size()}};
  finding.host_kernel = {.listed = std::ssize(survey.cves),
                         .unfixed = std::ssize(rows),
                         .within_reach = std::ssize(finding.items),
                         .exploited = exploited,
                         .actions = actions,
                         .notes = survey.notes};
  finding.documentary = {.version = Describe(survey.build), .advisories = rows};
  finding.reason =
      Join(Concatenate({DescribeKernelCves(survey, guest, finding)}, survey.notes), "; ");
  if (!need_device.empty()) {
    finding.details["need_a_hostile_device"] = need_device;
    finding.reason +=
        fmt::format("; {} need a hostile device, and are set apart", need_device.size());
  }
  return finding;
}

Finding WithKernelDates(Finding finding, const KernelSurvey& survey, const Settings& settings) {
  const Evidence dates{.engine = kLinux,
                       .as_of = settings.as_of ? FormatDate(*settings.as_of) : survey.known_through,
                       .today = FormatDate(Today()),
                       .policy = LoadEvidencePolicy(settings),
                       .known_through = {{kKernelKind, survey.known_through}}};
  return WithDates(std::move(finding), dates, {kKernelKind});
}

}  // namespace sm
