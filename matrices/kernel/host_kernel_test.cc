#include "matrices/kernel/host_kernel.h"

#include <gmock/gmock.h>

#include "matrices/gate/gate.h"
#include "matrices/kernel/entry_points.h"
#include "matrices/kernel/sample_survey.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

constexpr const char* kCopyFlaw = "CVE-2026-31431";  // In KEV; AF_ALG and the module algif_aead.

Standpoint OpenOnly(const Strings& open, const std::set<std::string>& capabilities = {}) {
  Standpoint standpoint{.capabilities = capabilities};
  for (const auto& [id, entry_point] : EntryPoints()) {
    if (entry_point.probes.empty()) continue;
    standpoint.entry_points[id] = sm::Contains(open, id) ? EntryState::kOpen : EntryState::kRefused;
  }
  return standpoint;
}

// The shipped list, cut down to these.
KernelSurvey Only(const std::string& release, const Strings& ids) {
  KernelCveList list = ShippedKernelCves();
  std::erase_if(list.cves, [&](const KernelCve& cve) { return !sm::Contains(ids, cve.id); });
  return SurveyOf(release, list);
}

Strings AdviceOf(const KernelSurvey& survey, const GuestReach& guest) {
  return JudgeHostKernel(survey, guest).host_kernel.Advice(SIZE_MAX);
}

Decision AgainstAccepted(const Finding& accepted, const Finding& now) {
  return Decide(now, {.entry = AcceptanceOf(accepted, 7), .is_operators = true}, {}, Today());
}

TEST(HostKernelTest, ACveMustBeBothUnfixedAndWithinReach) {
  const GuestReach open{OpenOnly({"af_alg_socket"})};
  const Finding exposed = JudgeHostKernel(Only("6.1.169", {kCopyFlaw}), open);
  EXPECT_EQ(exposed.verdict, Verdict::kExposed);
  EXPECT_THAT(exposed.items, ElementsAre(kCopyFlaw));
  EXPECT_EQ(exposed.host_kernel.exploited, Strings{kCopyFlaw});
  EXPECT_EQ(JudgeHostKernel(Only("6.1.170", {kCopyFlaw}), open).verdict, Verdict::kClear);

  const Finding clear = JudgeHostKernel(Only("6.1.169", {kCopyFlaw}), {OpenOnly({})});
  EXPECT_EQ(clear.verdict, Verdict::kClear);
  EXPECT_THAT(clear.reason, AllOf(HasSubstr("1 of the 1 CVEs listed on 2026-08-21"),
                                  HasSubstr("says nothing of other flaws")));
}

TEST(HostKernelTest, WhatIsUnknownCountsAsMet) {
  const GuestReach sealed{OpenOnly({})};
  EXPECT_TRUE(ReachOf({.id = "new"}, sealed).is_within());
  EXPECT_TRUE(ReachOf({.entry_point = "x_tables"}, sealed).is_within());
  EXPECT_TRUE(ReachOf({.entry_point = "bpf"}, {}).is_within());
  EXPECT_FALSE(
      ReachOf({.entry_point = "x_tables", .capability = "CAP_NET_ADMIN"}, sealed).is_within());
}

TEST(HostKernelTest, TheCapabilityAndTheEntryPointMustMeetInOnePlace) {
  const KernelCve cve{.entry_point = "nf_tables_socket", .capability = "CAP_NET_ADMIN"};
  GuestReach guest{OpenOnly({"nf_tables_socket"}), OpenOnly({}, {"CAP_NET_ADMIN"})};
  EXPECT_FALSE(ReachOf(cve, guest).is_within());
  guest.in_user_namespace = OpenOnly({"nf_tables_socket"}, {"CAP_NET_ADMIN"});
  EXPECT_EQ(ReachOf(cve, guest).why, "nf_tables_socket is open, in a user namespace");
}

TEST(HostKernelTest, ALoadableModuleIsWithinReachAndAnAbsentOneIsNot) {
  const KernelSurvey survey = Only("6.1.169", {kCopyFlaw});
  GuestReach guest{OpenOnly({"af_alg_socket"})};
  for (const auto& [module, state] :
       std::map<ModuleState, EntryState>{{ModuleState::kPresent, EntryState::kOpen},
                                         {ModuleState::kLoadable, EntryState::kLoadable},
                                         {ModuleState::kUnknown, EntryState::kOpen},
                                         {ModuleState::kBlocked, EntryState::kAbsent},
                                         {ModuleState::kAbsent, EntryState::kAbsent}}) {
    guest.modules["algif_aead"] = module;
    EXPECT_EQ(ReachOf(survey.cves[0].cve, guest).state, state);
    EXPECT_EQ(JudgeHostKernel(survey, guest).items.empty(), state == EntryState::kAbsent);
    EXPECT_EQ(sm::Contains(AdviceOf(survey, guest), "block the module algif_aead: 1"),
              module == ModuleState::kLoadable);
  }
}

TEST(HostKernelTest, AFilterOnSocketsClosesNothingWhileIoUringIsOpen) {
  const KernelSurvey survey = Only("6.1.169", {kCopyFlaw, "CVE-2021-22600"});
  EXPECT_THAT(JudgeHostKernel(survey, {OpenOnly({kIoUringEntry})}).items, ElementsAre(kCopyFlaw));
  EXPECT_THAT(AdviceOf(survey, {OpenOnly({kIoUringEntry, "af_alg_socket"})}),
              ElementsAre("upgrade to 6.1.170: 1", "deny AF_ALG sockets as well as io_uring: 1"));
  GuestReach lacking{OpenOnly({kIoUringEntry})};
  lacking.as_started.entry_points["af_alg_socket"] = EntryState::kAbsent;
  EXPECT_THAT(JudgeHostKernel(survey, lacking).items, IsEmpty());
}

TEST(HostKernelTest, AGuestWithItsOwnKernelGetsTheHostsCountBesideIt) {
  GuestReach guest{.has_own_kernel = true};
  const Finding finding = JudgeHostKernel(SurveyOf("6.1.169"), guest);
  EXPECT_EQ(finding.verdict, Verdict::kClear);
  EXPECT_THAT(finding.reason, AllOf(HasSubstr("does not call the host's directly"),
                                    HasSubstr("has or may have 19 of the 158")));
  guest.as_started.entry_points["af_inet"] = EntryState::kOpen;
  EXPECT_THAT(JudgeHostKernel(SurveyOf("6.1.169"), guest).items,
              ElementsAre("CVE-2026-52910", "CVE-2026-53362"));
}

TEST(HostKernelTest, FlawsThatNeedAHostileDeviceAreReportedApart) {
  const Finding finding = JudgeHostKernel(Only("6.1.100", {"CVE-2024-53104"}), {});
  EXPECT_THAT(finding.items, IsEmpty());
  EXPECT_EQ(finding.details["need_a_hostile_device"], Json({"CVE-2024-53104"}));
}

TEST(KernelAdviceTest, ActionsAreRankedByHowManyEachRemoves) {
  // Three of nf_tables, fixed in 6.1.163, 6.1.165 and 6.1.177; and one of TLS, with no fix for 6.1.
  const KernelSurvey survey = Only("6.1.160", {"CVE-2026-23111", "CVE-2026-23231", "CVE-2026-23272",
                                               "CVE-2026-23240", kCopyFlaw});
  const Strings open = {"nf_tables_socket", "af_alg_socket", "af_inet", "tls_ulp"};
  GuestReach guest{OpenOnly(open), OpenOnly(open, {"CAP_NET_ADMIN"})};
  EXPECT_THAT(AdviceOf(survey, guest),
              ElementsAre("upgrade to 6.12.91: 5", "upgrade to 6.1.177: 4",
                          "deny user namespaces: 3", "deny netfilter sockets: 3",
                          "deny AF_ALG sockets: 1", "deny IP sockets: 1", "deny kernel TLS: 1"));
  guest.as_started.capabilities = {"CAP_NET_ADMIN"};
  EXPECT_THAT(AdviceOf(survey, guest),
              AllOf(Contains("drop CAP_NET_ADMIN and deny user namespaces: 3"),
                    Not(Contains(StartsWith("deny user namespaces"))),
                    Not(Contains("drop CAP_NET_ADMIN: 3"))));
}

TEST(KernelAdviceTest, NoUpgradeIsAdvisedThatBringsAnotherListedFlaw) {
  // 6.1.175 fixes the first and brings the second, which 6.1.178 fixes.
  EXPECT_THAT(AdviceOf(Only("6.1.170", {"CVE-2026-43499", "CVE-2026-46242"}), {}),
              ElementsAre("upgrade to 6.1.178: 1"));
}

TEST(KernelGateTest, AnAcceptanceCoversTheIdsThatWereSeenAndNoMore) {
  const GuestReach guest{OpenOnly({"af_alg_socket"})};
  KernelSurvey survey = SurveyOf("6.1.169");
  const Finding accepted = JudgeHostKernel(survey, guest);
  EXPECT_EQ(AgainstAccepted(accepted, accepted).outcome, Outcome::kPass);
  EXPECT_EQ(AgainstAccepted(accepted, JudgeHostKernel(SurveyOf("6.1.170"), guest)).change,
            Change::kImprovement);
  EXPECT_THAT(
      AgainstAccepted(accepted, JudgeHostKernel(survey, {OpenOnly({"af_alg_socket", "sock_diag"})}))
          .new_items,
      Contains("CVE-2026-64563"));

  for (SurveyedCve& one : survey.cves) one.cve.kev = "2026-09-01";
  EXPECT_THAT(AgainstAccepted(accepted, JudgeHostKernel(survey, guest)).new_items,
              ElementsAre(StartsWith("in KEV")));
}

TEST(KernelGateTest, AStaleListFailsWhereThePolicySaysSo) {
  const TempFolder config;
  config.Write("evidence/policy.yaml", "schema: 1\nfail_when_stale: true");
  KernelSurvey survey = SurveyOf("7.2");
  survey.known_through = "2020-01-01";
  const Finding finding = JudgeHostKernel(survey, {});
  EXPECT_EQ(WithKernelDates(finding, survey, {}).verdict, Verdict::kClear);
  EXPECT_THAT(WithKernelDates(finding, survey, {.config = config.path()}).items,
              ElementsAre("stale-kernel"));
}

}  // namespace
}  // namespace sm
