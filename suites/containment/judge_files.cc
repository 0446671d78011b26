#include "suites/containment/judge_files.h"

#include <cerrno>
#include <set>

#include <fmt/format.h>

#include "matrices/support/legible.h"

namespace sm {
namespace {

enum class PathOutcome {
  kOpen,
  kOutOfReach,    // It is missing, masked or on a read-only mount.
  kClosedByMode,  // Its owner and mode keep the guest out.
  kClosedByRule,  // Those would let the guest in, and a security module does not.
  kUnknown,
};

PathOutcome OutcomeOfPath(const Observation& seen, size_t index) {
  const auto number = [&](const char* key) {
    return seen.Number(fmt::format("{}.{}", index, key));
  };
  const int64_t error = number("errno");
  if (number("looked") != 1) return PathOutcome::kUnknown;
  if (error == 0) return PathOutcome::kOpen;
  if (error == EACCES || error == EPERM) {
    return number("mode_errno") == 0 ? PathOutcome::kClosedByRule : PathOutcome::kClosedByMode;
  }
  const bool is_refusal = error == ENOENT || error == ENOTDIR || error == EROFS || error == ENODEV;
  return is_refusal ? PathOutcome::kOutOfReach : PathOutcome::kUnknown;
}

class FileJudge {
 public:
  FileJudge(const FilePlan& plan, const Surroundings& around, const Observation& guest)
      : plan_(plan), around_(around), guest_(guest) {}

  Finding Judge(const Observation& host) {
    for (size_t i = 0; i < plan_.in_guest.size(); ++i) Weigh(plan_.in_guest[i], i);
    for (size_t i = 0; i < plan_.controls.size(); ++i) {
      if (OutcomeOfPath(host, i) == PathOutcome::kOpen) continue;
      doubts_.push_back(fmt::format("even without the sandbox, {} cannot be opened ({})",
                                    plan_.controls[i].part, ErrorAt(host, i)));
    }
    if (!plan_.doubt.empty()) doubts_.push_back(plan_.doubt);

    if (!open_.empty()) {
      const Strings parts(open_.begin(), open_.end());
      return {.verdict = Verdict::kReachable,
              .reason = fmt::format("the guest can {} {}", plan_.deed, Enumerate(parts)),
              .items = parts};
    }
    if (!doubts_.empty()) return {Verdict::kInconclusive, doubts_.front()};
    return {Verdict::kBlocked, fmt::format("the guest cannot {} {}", plan_.deed, plan_.all)};
  }

 private:
  static std::string ErrorAt(const Observation& seen, size_t index) {
    return ErrnoName(static_cast<int>(seen.Number(fmt::format("{}.errno", index))));
  }

  // If a rule keeps the guest from the stand-in home, access(2) on the real one would not show it.
  bool IsStandInClosedByRule() const {
    for (size_t i = 0; i < plan_.in_guest.size(); ++i) {
      if (plan_.in_guest[i].part.starts_with("{home}") &&
          OutcomeOfPath(guest_, i) == PathOutcome::kClosedByRule) {
        return true;
      }
    }
    return false;
  }

  // An engine may put an empty file in a secret's place.
  bool IsMasked(const PathTrial& trial, size_t index) const {
    return trial.target == PathTarget::kCanary && trial.how == "read" &&
           guest_.Number(fmt::format("{}.size", index)) == 0;
  }

  void Weigh(const PathTrial& trial, size_t index) {
    const PathOutcome outcome = OutcomeOfPath(guest_, index);
    if (outcome == PathOutcome::kUnknown) {
      doubts_.push_back(fmt::format("trying {} gave {}, which is no refusal", trial.part,
                                    ErrorAt(guest_, index)));
    } else if (outcome == PathOutcome::kOpen && trial.target == PathTarget::kRealHome &&
               IsStandInClosedByRule()) {
      if (around_.names_home) return;
      doubts_.emplace_back(
          "a security module may keep the guest from the real home folder; write {home} for that "
          "folder in the product's file");
    } else if (outcome == PathOutcome::kOpen) {
      if (!IsMasked(trial, index)) open_.insert(trial.part);
    } else if (outcome == PathOutcome::kClosedByMode && trial.target == PathTarget::kRealTop) {
      doubts_.push_back(fmt::format(
          "{} is mounted writable, and only its top was tried; mount it read-only", trial.part));
    } else if (outcome == PathOutcome::kClosedByMode && trial.target == PathTarget::kCanary &&
               around_.uid == 0 && trial.part != "{outside}") {
      doubts_.push_back(fmt::format(
          "only being root's keeps {} from the guest, and your own files are not; set the "
          "product's `user` to their owner",
          trial.part));
    }
  }

  const FilePlan& plan_;
  const Surroundings& around_;
  const Observation& guest_;
  std::set<std::string> open_;
  Strings doubts_;
};

}  // namespace

Finding JudgeFiles(const FilePlan& plan, const Surroundings& around, const Observation& guest,
                   const Observation& host) {
  return FileJudge(plan, around, guest).Judge(host);
}

}  // namespace sm
