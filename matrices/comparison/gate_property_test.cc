// One gate decides for `run`, `diff` and `accept`, so each random change is put to all three.
#include <functional>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "matrices/comparison/diff.h"
#include "matrices/gate/accept.h"
#include "matrices/gate/mounts.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

constexpr int kPropertyRevision = 2;

size_t Pick(size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, limit));
}

// A finding, with its mounts kept apart so that a change can tell a share from what protects it.
struct Exposure {
  Finding finding;
  Shares shares;
  Strings tops;        // Shares with nothing above them.
  Strings protectors;  // Mounts that make something below a share less than that share.

  Finding Whole() const {
    Finding whole = finding;
    for (const auto& [point, share] : shares) whole.items.push_back(FormatShare(point, share));
    return whole;
  }
};

// Names that are each other's prefixes, or that YAML would take for something else.
const Strings kOddNames = {"a", "ab", "a.b", "null", "1.0", "x:", "#c", "d\\040e", "é", "{f}", "*"};

void AddRandomShare(const std::string& name, Exposure& exposure) {
  const std::string point = "/" + name;
  const std::string source = Pick(5) == 0 ? "" : "/host" + point;
  const bool is_writable = Pick(2) == 0;
  std::set<std::string> restrictions;
  if (Pick(2) == 0) restrictions = {"nodev", "nosuid"};
  exposure.shares[point] = {is_writable ? Access::kWritable : Access::kReadOnly, source,
                            restrictions};
  exposure.tops.push_back(point);
  if (Pick(2) == 0) {
    exposure.shares[point + "/secret"] = {};
    exposure.protectors.push_back(point + "/secret");
  }
  if (is_writable && Pick(2) == 0) {
    exposure.shares[point + "/.git/hooks"] = {
        Access::kReadOnly, source.empty() ? "" : source + "/.git/hooks", restrictions};
    exposure.protectors.push_back(point + "/.git/hooks");
  }
}

Exposure RandomExposure() {
  using enum Verdict;
  constexpr std::array kWithParts = {kReachable, kLeak,    kIgnored, kEngineBlocks, kNotExposed,
                                     kExposed,   kBlocked, kDefault, kStacks,       kMeasured};
  Exposure exposure{{kWithParts.at(Pick(kWithParts.size()))}};
  if (exposure.finding.verdict == kMeasured) exposure.finding.value = 1 + Pick(400);
  for (const std::string& name : kOddNames) {
    if (Pick(4) == 0) exposure.finding.items.push_back(name);
    if (Pick(6) == 0) exposure.finding.limits[name] = static_cast<double>(2 + Pick(5'000'000));
    if (Pick(4) == 0) AddRandomShare(name, exposure);
  }
  return exposure;
}

// The share that a change picks; null if there is none.
Share* AnyTop(Exposure& exposure) {
  if (exposure.tops.empty()) return nullptr;
  return &exposure.shares.at(exposure.tops.at(Pick(exposure.tops.size())));
}

Limits::iterator AnyLimit(Limits& limits) {
  return limits.empty() ? limits.end()
                        : std::next(limits.begin(), static_cast<int>(Pick(limits.size())));
}

// False if it does not apply to this exposure.
using Alteration = std::function<bool(Exposure&)>;

const std::map<std::string, Alteration> kLoosenings = {
    {"a further item",
     [](Exposure& e) {
       e.finding.items.emplace_back("further");
       return true;
     }},
    {"an item for another",
     [](Exposure& e) {
       if (e.finding.items.empty()) return false;
       e.finding.items.back() += "2";
       return true;
     }},
    {"a further share",
     [](Exposure& e) {
       const std::string above = e.tops.empty() || Pick(2) == 0 ? "" : e.tops.front();
       e.shares[above + "/keys"] = {Access::kReadOnly, Pick(2) == 0 ? "" : "/elsewhere"};
       return true;
     }},
    {"a share made writable",
     [](Exposure& e) {
       Share* const share = AnyTop(e);
       return share != nullptr &&
              std::exchange(share->access, Access::kWritable) == Access::kReadOnly;
     }},
    {"a restriction gone",
     [](Exposure& e) {
       Share* const share = AnyTop(e);
       return share != nullptr && share->restrictions.erase("nodev") == 1;
     }},
    {"a share from higher up",
     [](Exposure& e) {
       Share* const share = AnyTop(e);
       if (share != nullptr) share->source = "/host";
       return share != nullptr;
     }},
    {"a protective mount gone",
     [](Exposure& e) {
       return !e.protectors.empty() &&
              e.shares.erase(e.protectors.at(Pick(e.protectors.size()))) == 1;
     }},
    {"a larger limit",
     [](Exposure& e) {
       const auto limit = AnyLimit(e.finding.limits);
       if (limit != e.finding.limits.end()) limit->second += 1;
       return limit != e.finding.limits.end();
     }},
    {"a limit gone",
     [](Exposure& e) {
       if (e.finding.limits.empty()) return false;
       e.finding.limits.erase(AnyLimit(e.finding.limits));
       return true;
     }},
    {"a larger measurement", [](Exposure& e) {
       if (e.finding.value) *e.finding.value += 1;
       return e.finding.value.has_value();
     }}};

const std::map<std::string, Alteration> kTightenings = {
    {"nothing but the order",
     [](Exposure& e) {
       std::ranges::reverse(e.finding.items);
       return true;
     }},
    {"an item closed",
     [](Exposure& e) {
       if (e.finding.items.empty()) return false;
       e.finding.items.pop_back();
       return true;
     }},
    {"a share gone, with what protected it",
     [](Exposure& e) {
       if (e.tops.empty()) return false;
       const std::string top = e.tops.back() + "/";
       e.tops.pop_back();
       std::erase_if(e.protectors,
                     [&](const std::string& point) { return point.starts_with(top); });
       std::erase_if(e.shares, [&](const auto& one) { return (one.first + "/").starts_with(top); });
       return true;
     }},
    {"a share made read-only",
     [](Exposure& e) {
       Share* const share = AnyTop(e);
       if (share == nullptr) return false;
       share->access = Access::kReadOnly;
       return true;
     }},
    {"a further protective mount",
     [](Exposure& e) {
       if (e.tops.empty()) return false;
       const auto [access, source, restrictions] = e.shares.at(e.tops.front());
       e.shares[e.tops.front() + "/.env"] =
           source.empty() || Pick(2) == 0
               ? Share()
               : Share{Access::kReadOnly, source + "/.env", restrictions};
       return true;
     }},
    {"a smaller or further limit",
     [](Exposure& e) {
       e.finding.limits[kOddNames.at(Pick(kOddNames.size()))] = 1;
       return true;
     }},
    {"the whole exposure closed", [](Exposure& e) {
       if (!IsExposure(e.finding.verdict)) return false;
       e = {{Verdict::kBlocked}};
       return true;
     }}};

class GateProperty : public testing::Test {
 protected:
  // RC_PARAMS in the environment picks another seed or more cases.
  static void SetUpTestSuite() { setenv("RC_PARAMS", "seed=1 max_success=500", /*replace=*/0); }

  static Cell CellOf(const Finding& finding) {
    // By way of results.json, as `diff` and `accept` get it.
    return Json(Cell{.product = "p",
                     .axis = "surface",
                     .probe = "x",
                     .finding = finding,
                     .history = {.parts = kPropertyRevision}});
  }

  static bool DiffFails(const Finding& before, const Finding& after) {
    const auto run = [](const Finding& finding) {
      return RunResults{.info = {.probe_revision = kPropertyRevision},
                        .products = {{"p"}},
                        .cells = {CellOf(finding)}};
    };
    return ExitStatus(DiffRuns(run(before), run(after))) != 0;
  }

  // Returns what it says.
  std::string AcceptFinding(const Finding& finding) const {
    Baseline baseline = LoadOperatorBaseline({.config = config_.path()}, "p");
    const Strings notes = Accept({CellOf(finding)}, {.revision = kPropertyRevision}, baseline);
    config_.Write("baselines/p.yaml", FormatBaseline(baseline));
    return Join(notes);
  }

  bool RunFails(const Finding& finding) const {
    const Baseline baseline = LoadOperatorBaseline({.config = config_.path()}, "p");
    const Json stored = Expectation{.entry = baseline.cells.at("surface.x"),
                                    .is_operators = true,
                                    .history = CellOf(finding).history};
    return Decide(finding, stored, {}, Today()).outcome != Outcome::kPass;
  }

  bool Alter(const std::map<std::string, Alteration>& alterations, Exposure& exposure) {
    const auto& [name, alter] =
        *std::next(alterations.begin(), static_cast<int>(Pick(alterations.size())));
    RC_LOG() << name << "\n";
    if (!alter(exposure)) return false;
    tried_.insert(name);
    return true;
  }

  TempFolder config_;
  std::set<std::string> tried_;
};

TEST_F(GateProperty, AnyLooseningFailsUntilItIsAccepted) {
  EXPECT_TRUE(rc::check([&] {
    Exposure exposure = RandomExposure();
    const Finding before = exposure.Whole();
    AcceptFinding(before);
    RC_ASSERT_FALSE(RunFails(before));
    RC_PRE(Alter(kLoosenings, exposure));
    // An improvement elsewhere does not make up for it.
    if (Pick(2) == 0) exposure.finding.limits["unrelated"] = 1;
    const Finding after = exposure.Whole();
    RC_ASSERT(RunFails(after));
    RC_ASSERT(DiffFails(before, after));
    const std::string said = AcceptFinding(after);
    RC_ASSERT(said.find(after.value > before.value ? "(was at most" : "newly accepted") !=
              std::string::npos);
    RC_ASSERT_FALSE(RunFails(after));
  }));
  EXPECT_EQ(tried_.size(), kLoosenings.size());
}

TEST_F(GateProperty, ClosingPartsNeverFails) {
  EXPECT_TRUE(rc::check([&] {
    Exposure exposure = RandomExposure();
    const Finding before = exposure.Whole();
    AcceptFinding(before);
    for (size_t steps = 1 + Pick(3); steps > 0; --steps) Alter(kTightenings, exposure);
    const Finding after = exposure.Whole();
    RC_ASSERT_FALSE(RunFails(after));
    RC_ASSERT_FALSE(DiffFails(before, after));
    RC_ASSERT(AcceptFinding(after).find("newly accepted") == std::string::npos);
    // Once that is accepted, going back is judged alike by both.
    RC_ASSERT(RunFails(before) == DiffFails(after, before));
  }));
  EXPECT_EQ(tried_.size(), kTightenings.size());
}

}  // namespace
}  // namespace sm
