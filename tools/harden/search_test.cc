#include "tools/harden/search.h"

#include <gmock/gmock.h>

#include "tools/harden/outcome.h"
#include "tools/remedies/sample_choice.h"

namespace sm {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

const std::string kPtrace = "surface.ptrace_traceme";
const std::string kUptime = "leakage.uptime";
const std::string kGuestRoot = "containment.guest_root";
const std::string kPrintk = "surface.proc_sys_kernel_printk_w";
const std::string kKeys = "containment.ssh_keys";

Strings NamesOf(const Remedies& remedies) {
  Strings names;
  for (const Remedy* remedy : remedies) names.push_back(remedy->name);
  return names;
}

// An engine in which each remedy has the effects that a test gives it.
class ModelBench : public Bench {
 public:
  std::map<std::string, Verdict> original = {{kPtrace, Verdict::kReachable},
                                             {kUptime, Verdict::kLeak},
                                             {kGuestRoot, Verdict::kReachable},
                                             {kKeys, Verdict::kBlocked}};
  std::map<std::string, std::map<std::string, Verdict>> effects = {
      {"deny ptrace", {{kPtrace, Verdict::kBlocked}}},
      {"mask /proc/uptime", {{kUptime, Verdict::kVirtualized}}},
      {"run as the workspace's owner", {{kGuestRoot, Verdict::kBlocked}}},
      {"run as nobody", {{kGuestRoot, Verdict::kBlocked}}}};
  std::function<bool(const Strings&)> breaks_work = [](const Strings&) { return false; };
  int whole_runs = 0;

  Applied Apply(const Choice& choice) const override { return {NamesOf(choice.applied)}; }

  Cells MeasureAll(const Choice& choice) override {
    ++whole_runs;
    return CellsWith(choice);
  }

  std::vector<Cells> Measure(const std::vector<RemedyTrial>& trials) override {
    std::vector<Cells> measured;
    for (const RemedyTrial& trial : trials) {
      std::erase_if(measured.emplace_back(CellsWith(trial.choice)),
                    [&](const Cell& cell) { return !Contains(trial.cells, cell.key()); });
    }
    return measured;
  }

  std::optional<Objection> TryWork(const Choice& choice) override {
    if (!breaks_work(NamesOf(choice.applied))) return std::nullopt;
    return Objection{"it breaks the work"};
  }

  Strings TraceWork(const Choice& /*choice*/) override { return {}; }

  Hardening Harden(const Wishes& wishes = {}) {
    return sm::Harden(ShippedBook(), CellsWith({}), wishes, *this);
  }

 private:
  Cells CellsWith(const Choice& choice) const {
    std::map<std::string, Verdict> verdicts = original;
    for (const auto& [name, changes] : effects) {
      if (!Contains(NamesOf(choice.applied), name)) continue;
      for (const auto& [key, verdict] : changes) verdicts[key] = verdict;
    }
    Cells cells;
    for (const auto& [key, verdict] : verdicts) {
      cells.push_back({.axis = Split(key, ".")[0],
                       .probe = Split(key, ".")[1],
                       .kind = "probe",
                       .finding = {verdict}});
    }
    return cells;
  }
};

std::string WhyStillOpen(const Hardening& hardening) {
  std::string text;
  for (const Explained& group : CellsStillOpen(ShippedBook(), hardening, true)) {
    text += Join(group.names) + ": " + group.why.what + "\n";
  }
  return text;
}

TEST(HardenSearchTest, OneRemedyIsEnoughForACell) {
  ModelBench bench;
  const Hardening hardening = bench.Harden();
  EXPECT_THAT(
      NamesOf(hardening.choice.applied),
      UnorderedElementsAre("deny ptrace", "mask /proc/uptime", "run as the workspace's owner"));
  EXPECT_EQ(WhyStillOpen(hardening), "");
  EXPECT_EQ(bench.whole_runs, 1);
}

TEST(HardenSearchTest, AKeptEntryPointStaysOpenThoughOnlyTheKernelsCvesCountIt) {
  ModelBench bench;
  bench.original = {{"surface.af_alg_socket", Verdict::kInconclusive},
                    {kHostKernelCell, Verdict::kExposed}};
  bench.effects = {{"deny AF_ALG sockets", {{kHostKernelCell, Verdict::kClear}}}};
  EXPECT_THAT(NamesOf(bench.Harden().choice.applied), ElementsAre("deny AF_ALG sockets"));
  EXPECT_THAT(bench.Harden({.kept_open = {"surface.af_alg_socket"}}).choice.applied, IsEmpty());
}

TEST(HardenSearchTest, ARemedyGetsNoCreditForAnothersWork) {
  ModelBench bench;
  bench.effects.erase("deny ptrace");
  bench.effects["mask /proc/uptime"][kPtrace] = Verdict::kBlocked;
  EXPECT_THAT(NamesOf(bench.Harden().choice.applied),
              testing::Not(testing::Contains("deny ptrace")));
}

TEST(HardenSearchTest, ALostVerdictOrAnErrorClosesNothing) {
  for (const Verdict verdict :
       {Verdict::kInconclusive, Verdict::kAbsent, Verdict::kSkipped, Verdict::kError}) {
    ModelBench bench;
    bench.effects["deny ptrace"][kPtrace] = verdict;
    EXPECT_THAT(WhyStillOpen(bench.Harden()),
                HasSubstr("it leaves " + kPtrace + " without a verdict"));
  }
}

TEST(HardenSearchTest, WhatBreaksTheWorkIsLeftOutAndTheNextRemedyIsTried) {
  ModelBench bench;
  bench.breaks_work = [](const Strings& names) {
    return Contains(names, "deny ptrace") || Contains(names, "run as the workspace's owner");
  };
  const Hardening hardening = bench.Harden();
  EXPECT_THAT(NamesOf(hardening.choice.applied),
              UnorderedElementsAre("mask /proc/uptime", "run as nobody"));
  EXPECT_THAT(NamesOf(hardening.choice.reopened), testing::Contains("deny ptrace"));
  EXPECT_EQ(WhyStillOpen(hardening),
            kPtrace + ": \"deny ptrace\" is left out, as it breaks the work\n");
}

TEST(HardenSearchTest, OfTwoThatBreakTheWorkOnlyTogetherOneStays) {
  ModelBench bench;
  bench.breaks_work = [](const Strings& names) {
    return Contains(names, "deny ptrace") && Contains(names, "mask /proc/uptime");
  };
  EXPECT_THAT(NamesOf(bench.Harden().barred), ElementsAre("deny ptrace"));
}

TEST(HardenSearchTest, WhatMakesAnotherCellWorseIsLeftOut) {
  for (const Verdict verdict : {Verdict::kReachable, Verdict::kInconclusive, Verdict::kError}) {
    ModelBench bench;
    bench.effects["mask /proc/uptime"][kKeys] = verdict;
    const Hardening hardening = bench.Harden();
    EXPECT_THAT(NamesOf(hardening.barred), ElementsAre("mask /proc/uptime"));
    EXPECT_THAT(WhyStillOpen(hardening), HasSubstr(kKeys));
    EXPECT_EQ(CellNamed(hardening.after, kKeys)->finding.verdict, Verdict::kBlocked);
  }
}

TEST(HardenSearchTest, AKeptCellStaysOpenEvenIfAnothersRemedyWouldCloseIt) {
  ModelBench bench;
  bench.effects["mask /proc/uptime"][kPtrace] = Verdict::kBlocked;
  const Hardening hardening = bench.Harden({.kept_open = {kPtrace}});
  EXPECT_THAT(NamesOf(hardening.barred), UnorderedElementsAre("deny ptrace", "mask /proc/uptime"));
  EXPECT_EQ(CellNamed(hardening.after, kPtrace)->finding.verdict, Verdict::kReachable);
}

TEST(HardenSearchTest, ALastResortIsUsedOnlyIfNothingElseCloses) {
  ModelBench bench;
  bench.original[kPrintk] = Verdict::kReachable;
  bench.effects["hide /proc/sys"] = {{kPrintk, Verdict::kBlocked}};
  EXPECT_THAT(NamesOf(bench.Harden().choice.applied), testing::Contains("hide /proc/sys"));
  bench.effects["mask /proc/uptime"][kPrintk] = Verdict::kBlocked;
  EXPECT_THAT(NamesOf(bench.Harden().choice.applied),
              testing::Not(testing::Contains("hide /proc/sys")));
}

TEST(HardenSearchTest, ATightFilterThatWasAskedForIsNeverLeftOutSilently) {
  const Hardening hardening = ModelBench().Harden({.is_tight = true});
  EXPECT_THAT(RemediesLeftOut(ShippedBook(), hardening).at(0).names,
              ElementsAre("allow only the traced syscalls"));
}

TEST(HardenSearchTest, NoRemedyIsBlamedForWorkThatFailsAnyway) {
  ModelBench bench;
  bench.breaks_work = [](const Strings&) { return true; };
  EXPECT_THAT(ErrorOf([&] { bench.Harden(); }), HasSubstr("must be repeatable"));
  bench.breaks_work = [failures = 2](const Strings& names) mutable {
    return !names.empty() && failures-- > 0;
  };
  EXPECT_THAT(bench.Harden().barred, IsEmpty());
}

TEST(HardenCompareTest, AFilterThatOnlyRootCouldReadIsWorseOnlyThanAKnownOne) {
  const Cell after{.finding = {.verdict = Verdict::kInconclusive, .filter = Filtered::kUnreadable}};
  EXPECT_EQ(
      HowWorse({.finding = {.verdict = Verdict::kMeasured, .filter = Filtered::kNone}}, after), "");
  EXPECT_NE(HowWorse({.finding = {.verdict = Verdict::kMeasured, .filter = Filtered::kAll}}, after),
            "");
}

TEST(HardenCompareTest, ANewPartIsWorseAndABoundPlaceIsBetter) {
  const Cell before{.finding = {.verdict = Verdict::kReachable,
                                .items = {"memory at /tmp", "storage at /work"},
                                .limits = {{"mib_of_bounded_places", 64}}}};
  Cell after = before;
  after.finding.limits["mib_of_bounded_places"] = 2048;
  EXPECT_THAT(HowWorse(before, after), HasSubstr("2048"));
  after.finding.items = {"storage at /work"};
  EXPECT_TRUE(IsBetter(before, after));
  after.finding.items.emplace_back("storage at /");
  EXPECT_THAT(HowWorse(before, after), HasSubstr("storage at /"));
}

}  // namespace
}  // namespace sm
