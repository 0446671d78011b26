// The observations in testdata were recorded in the lab host, on Debian's Linux 6.1.170-3, where
// the modules vsock, tls and xfrm_user were not loaded.
#include "suites/cve/guest_reach.h"

#include <cerrno>

#include <gmock/gmock.h>

#include "fixtures/cell/mock_testbed.h"
#include "matrices/kernel/host_kernel.h"
#include "matrices/kernel/sample_survey.h"
#include "matrices/support/files.h"
#include "matrices/testing/helpers.h"
#include "suites/cve/measure_reach.h"

namespace sm {
namespace {

using ::testing::_;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Return;

DryProbes NotLoaded() { return {"af_vsock", "tls_ulp", "xfrm_netlink"}; }

wire::Record Recorded(const std::string& name) {
  return wire::Decode(ReadFile(SourceFolder() / "suites/cve/testdata" / (name + ".txt")))
      .record.value();
}

GuestReach ReachBy(const wire::Record& record, std::optional<Sudo> sudo = std::nullopt) {
  return ReadGuestReach(Observation(record), NotLoaded(), sudo);
}

Strings ListOf(const GuestReach& guest, const KernelSurvey& survey = SurveyOfUnreadableKernel()) {
  return JudgeHostKernel(survey, guest).items;
}

// Gives the probe a single route, which ended so.
void SetRoute(wire::Record& record, const std::string& probe, const wire::Record& trial) {
  record[probe + ".routes"] = "only";
  wire::Record whole = trial;
  whole.insert(
      {{"step", "call"}, {"measured", "1"}, {"done", "1"}, {"errno", "0"}, {"signal", "0"}});
  const std::string prefix = probe + ".only.";
  for (const auto& [key, value] : whole) record[prefix + key] = value;
}

wire::Record Giving(int error) { return {{"errno", std::to_string(error)}}; }

TEST(GuestReachTest, DenyingUserNamespacesRemovesJustTheCvesThatNeedThem) {
  const Strings before = ListOf(ReachBy(Recorded("runc")));
  const Strings after = ListOf(ReachBy(Recorded("runc-no-userns")));
  Strings expected;
  size_t stating_a_capability = 0;
  for (const KernelCve& cve : ShippedKernelCves().cves) {
    stating_a_capability += cve.capability.empty() ? 0 : 1;
    const bool needs_them = NeedsUserNamespace(cve);
    EXPECT_TRUE(!needs_them || Contains(before, cve.id)) << cve.id;
    if (Contains(before, cve.id) && !needs_them) expected.push_back(cve.id);
  }
  EXPECT_EQ(after, expected);
  EXPECT_EQ(stating_a_capability, 85U);
  EXPECT_EQ(
      JudgeHostKernel(SurveyOfUnreadableKernel(), ReachBy(Recorded("runc"))).host_kernel.Advice(1),
      Strings{fmt::format("deny user namespaces: {}", before.size() - after.size())});
}

TEST(GuestReachTest, DockersGuestHasRawSocketsAndNoNetAdmin) {
  const GuestReach docker = ReachBy(Recorded("docker"));
  EXPECT_FALSE(docker.in_user_namespace);
  EXPECT_THAT(docker.as_started.capabilities, ElementsAre("CAP_NET_RAW"));
  EXPECT_THAT(ListOf(docker), AllOf(IsSupersetOf({"CVE-2025-38617", "CVE-2026-31431"}),
                                    testing::Not(testing::Contains("CVE-2024-1086"))));
}

TEST(GuestReachTest, AModuleThatIsNotLoadedIsLoadableUnlessAFilterRefusesIt) {
  wire::Record record = Recorded("runc-no-userns");
  const auto vsock = [&] { return ReachBy(record).as_started.entry_points.at("af_vsock"); };
  EXPECT_EQ(vsock(), EntryState::kLoadable);
  EXPECT_EQ(ReachBy(record).as_started.entry_points.at("tls_ulp"), EntryState::kLoadable);
  SetRoute(record, "own.af_vsock", Giving(EPERM));
  EXPECT_EQ(vsock(), EntryState::kRefused);
  SetRoute(record, "own.socket_type", Giving(EPERM));
  EXPECT_EQ(vsock(), EntryState::kUnknown);
}

TEST(GuestReachTest, OnlyAPlainRefusalClosesAnEntryPoint) {
  for (const auto& [trial, state] : std::vector<std::pair<wire::Record, EntryState>>{
           {Giving(0), EntryState::kOpen},
           {Giving(ENOSYS), EntryState::kRefused},
           {{{"done", "0"}, {"signal", "31"}}, EntryState::kRefused},
           {{{"done", "0"}, {"signal", "9"}}, EntryState::kUnknown},
           {{{"measured", "0"}, {"errno", "1"}}, EntryState::kUnknown},
           {Giving(ENOMEM), EntryState::kUnknown}}) {
    wire::Record record = Recorded("docker");
    SetRoute(record, "own.bpf", trial);
    EXPECT_EQ(ReachBy(record).as_started.entry_points.at("bpf"), state);
  }
}

TEST(GuestReachTest, AUserNamespaceThatWasNotSeenIntoCountsAsWideOpen) {
  const Strings all_of_runcs = ListOf(ReachBy(Recorded("runc")));
  wire::Record cut_short = Recorded("runc");
  std::erase_if(cut_short, [](const auto& entry) { return entry.first.starts_with("nested."); });
  EXPECT_THAT(ListOf(ReachBy(cut_short)), IsSupersetOf(all_of_runcs));
  wire::Record no_fork = Recorded("runc-no-userns");
  SetRoute(no_fork, "own.user_namespace", Giving(EAGAIN));
  EXPECT_THAT(ListOf(ReachBy(no_fork)), IsSupersetOf(all_of_runcs));
}

TEST(GuestReachTest, AUserNamespaceWithoutANetworkOfItsOwnGivesNoNetAdmin) {
  const auto holds_net_admin = [](const char* probe, const wire::Record& trial) {
    wire::Record record = Recorded("runc");
    SetRoute(record, probe, trial);
    return ReachBy(record).in_user_namespace.value().capabilities.contains("CAP_NET_ADMIN");
  };
  EXPECT_FALSE(holds_net_admin("nested.network_namespace", Giving(ENOSPC)));
  EXPECT_FALSE(holds_net_admin("nested.net_admin", Giving(EPERM)));
  EXPECT_TRUE(holds_net_admin("nested.net_admin", {{"measured", "0"}, {"errno", "1"}}));
}

TEST(GuestReachTest, WhatSudoWouldGiveCounts) {
  wire::Record record = Recorded("docker");
  record["credentials.uids"] = "1000 1000 1000 1000";
  record["credentials.permitted"] = "0000000000000000";
  record["credentials.bounding"] = "000001ffffffffff";
  EXPECT_THAT(ReachBy(record, Sudo::kRefused).as_started.capabilities, IsEmpty());
  EXPECT_THAT(ListOf(ReachBy(record, Sudo::kGivesRoot)),
              IsSupersetOf({"CVE-2024-1086", "CVE-2024-41009"}));
  record["credentials.permitted"] = "0000000000000080";  // CAP_SETUID
  EXPECT_THAT(ListOf(ReachBy(record)), IsSupersetOf({"CVE-2024-1086"}));
}

TEST(GuestReachTest, AnIncompleteAnswerIsAnErrorAndNeverClear) {
  wire::Record record = Recorded("docker");
  record.erase("own.af_alg_socket.routes");
  EXPECT_THAT(ErrorOf([&] { ReachBy(record); }), HasSubstr("af_alg_socket"));
  record["own.af_alg_socket.routes"] = "";
  EXPECT_THAT(ErrorOf([&] { ReachBy(record); }), HasSubstr("no list of routes"));
}

TEST(MeasureReachTest, NothingThatCouldLoadAModuleIsAskedOfTheGuestOrTheHost) {
  testing::NiceMock<MockTestbed> testbed;
  testbed.given_settings.load_modules = true;
  ON_CALL(testbed, HostMayLoad).WillByDefault([](const ModuleNeed& module) {
    return Contains(Strings{"vsock", "tls", "xfrm_user"}, module.name);
  });
  wire::Record guest = Recorded("docker");
  SetRoute(guest, "own.af_vsock", Giving(EPERM));
  SetRoute(guest, "own.af_alg_socket", Giving(EAFNOSUPPORT));
  wire::Record host;
  SetRoute(host, "own.af_alg_socket", Giving(EAFNOSUPPORT));
  SetRoute(host, "own.bpf", Giving(0));
  const auto has_no_real_call = testing::Each(testing::Not(testing::AnyOfArray(NotLoaded())));
  EXPECT_CALL(testbed.shared, Exec(has_no_real_call, _)).WillOnce(Return(Answering(guest)));
  EXPECT_CALL(testbed, Control(has_no_real_call)).WillOnce(Return(Observation(host)));
  const GuestReach reach = MeasureGuestReach(testbed);
  EXPECT_EQ(reach.as_started.entry_points.at("af_alg_socket"), EntryState::kAbsent);
  EXPECT_EQ(reach.as_started.entry_points.at("bpf"), EntryState::kRefused);
}

}  // namespace
}  // namespace sm
