#include "matrices/kernel/advice.h"

#include <algorithm>
#include <functional>
#include <set>

#include "matrices/kernel/entry_points.h"
#include "matrices/kernel/upstream.h"

namespace sm {
namespace {

class Adviser {
 public:
  Adviser(const KernelSurvey& survey, const GuestReach& guest) : survey_(survey), guest_(guest) {
    for (const SurveyedCve& one : survey.cves) {
      if (!ReachOf(one.cve, guest).is_within()) continue;
      (one.assessment.is_open() ? listed_ : settled_).push_back(&one);
    }
  }

  std::vector<KernelAction> Rank() {
    if (listed_.empty()) return {};
    AddUpgrades();
    AddPrivileges();
    AddEntryPoints();
    AddModules();
    std::ranges::stable_sort(actions_, std::greater(), [&](const KernelAction& action) {
      return std::pair(action.removes.size(), std::ranges::count_if(listed_, [&](auto* one) {
                         return !one->cve.kev.empty() && Contains(action.removes, one->cve.id);
                       }));
    });
    return actions_;
  }

 private:
  // Returns how many it removes.
  size_t Add(const std::string& what, const std::function<bool(const SurveyedCve&)>& removes,
             size_t more_than = 0) {
    KernelAction action{what};
    for (const SurveyedCve* one : listed_) {
      if (removes(*one)) action.removes.push_back(one->cve.id);
    }
    if (action.removes.size() > more_than) actions_.push_back(action);
    return action.removes.size();
  }

  size_t AddChange(const std::string& what, const GuestReach& changed, size_t more_than = 0) {
    return Add(
        what, [&](const SurveyedCve& one) { return !ReachOf(one.cve, changed).is_within(); },
        more_than);
  }

  // On Debian the changelog will name the fixes that only Debian reports.
  bool IsOpenIn(const KernelCve& cve, const Version& release) const {
    const bool is_reported =
        survey_.build.maker == KernelBuild::Maker::kDebian &&
        std::ranges::any_of(cve.shipped.reported_fixed, [&](const Version& fix) {
          return SameBranch(fix, release) && fix <= release;
        });
    return !is_reported && AssessUpstream(cve, release).is_open();
  }

  // With those that the release would bring.
  size_t CountLeftIn(const Version& release) const {
    const auto is_open = [&](const SurveyedCve* one) { return IsOpenIn(one->cve, release); };
    const auto is_new = [&](const SurveyedCve* one) {
      return one->assessment.status == Status::kNotAffected && is_open(one);
    };
    return std::ranges::count_if(listed_, is_open) + std::ranges::count_if(settled_, is_new);
  }

  std::set<Version> LaterFixes(const Version& running) const {
    std::set<Version> fixes;
    for (const SurveyedCve& one : survey_.cves) {
      const KernelCve& cve = one.cve;
      for (const auto* list :
           {&cve.shipped.fixed, &cve.shipped.reported_fixed, &cve.imported.fixed}) {
        fixes.insert(list->begin(), list->end());
      }
      if (const auto fix = ParseRelease(one.assessment.fixed_in)) fixes.insert(*fix);
    }
    std::erase_if(fixes, [&](const Version& fix) { return fix <= running || fix.is_prerelease(); });
    return fixes;
  }

  // The oldest release that leaves the fewest: of the running branch, and then of any.
  void AddUpstreamUpgrades(const Version& running) {
    const std::set<Version> fixes = LaterFixes(running);
    size_t fewest = listed_.size();
    size_t removed = 0;
    for (const bool on_branch : {true, false}) {
      const Version* best = nullptr;
      for (const Version& fix : fixes) {
        if (fewest == 0 || SameBranch(fix, running) != on_branch) continue;
        const size_t left = CountLeftIn(fix);
        if (left < fewest) best = &fix;
        fewest = std::min(fewest, left);
      }
      if (best == nullptr) continue;
      removed = Add(
          "upgrade to " + best->text,
          [&](const SurveyedCve& one) { return !IsOpenIn(one.cve, *best); }, removed);
    }
  }

  void AddUpgrades() {
    using enum KernelBuild::Maker;
    const KernelBuild& build = survey_.build;
    if (build.maker == kUpstream || build.maker == kDebian) {
      return AddUpstreamUpgrades(build.upstream.value());
    }
    std::string newest;
    for (const SurveyedCve* one : listed_) {
      const std::string& fix = one->assessment.fixed_in;
      if (CompareDebianVersions(fix, newest) > 0) newest = fix;
    }
    Add("upgrade to " + newest,
        [](const SurveyedCve& one) { return !one.assessment.fixed_in.empty(); });
  }

  // A capability that the guest holds anyway survives the denial of user namespaces, and one that
  // it loses comes back in a user namespace.
  void AddPrivileges() {
    GuestReach confined = guest_;
    confined.in_user_namespace.reset();
    const size_t by_denial = AddChange("deny user namespaces", confined);
    for (const std::string& capability : guest_.as_started.capabilities) {
      GuestReach dropped = guest_;
      dropped.as_started.capabilities.erase(capability);
      const size_t by_dropping = AddChange("drop " + capability, dropped);
      dropped.in_user_namespace.reset();
      AddChange("drop " + capability + " and deny user namespaces", dropped,
                std::max(by_denial, by_dropping));
    }
  }

  GuestReach WithRefused(const Strings& actions) const {
    GuestReach changed = guest_;
    for (const auto& [id, entry_point] : EntryPoints()) {
      if (!Contains(actions, entry_point.action)) continue;
      if (ReachOfEntryPoint(id, guest_.as_started).state == EntryState::kAbsent) continue;
      changed.as_started.entry_points[id] = EntryState::kRefused;
      if (changed.in_user_namespace)
        changed.in_user_namespace->entry_points[id] = EntryState::kRefused;
    }
    return changed;
  }

  // Where io_uring is open, denying a socket alone is not known to help.
  void AddEntryPoints() {
    const std::string& deny_io_uring = EntryPointNamed(kIoUringEntry).action;
    std::set<std::string> actions;
    for (const auto& [id, entry_point] : EntryPoints()) actions.insert(entry_point.action);
    actions.erase("");
    actions.erase(deny_io_uring);
    const GuestReach without_io_uring = WithRefused({deny_io_uring});
    AddChange(deny_io_uring, without_io_uring);
    for (const std::string& action : actions) {
      if (AddChange(action, WithRefused({action})) > 0) continue;
      const GuestReach without_both = WithRefused({action, deny_io_uring});
      Add(action + " as well as io_uring", [&](const SurveyedCve& one) {
        return ReachOf(one.cve, without_io_uring).is_within() &&
               !ReachOf(one.cve, without_both).is_within();
      });
    }
  }

  // Only those that nothing on the host has needed so far.
  void AddModules() {
    for (const auto& [module, state] : guest_.modules) {
      if (state != ModuleState::kLoadable) continue;
      GuestReach changed = guest_;
      changed.modules[module] = ModuleState::kBlocked;
      AddChange("block the module " + module, changed);
    }
  }

  const KernelSurvey& survey_;
  const GuestReach& guest_;
  std::vector<const SurveyedCve*> listed_;   // Unfixed and within reach.
  std::vector<const SurveyedCve*> settled_;  // Within reach, were they unfixed.
  std::vector<KernelAction> actions_;
};

}  // namespace

std::vector<KernelAction> RankKernelActions(const KernelSurvey& survey, const GuestReach& guest) {
  return Adviser(survey, guest).Rank();
}

}  // namespace sm
