#include "tools/harden/search.h"

#include <functional>
#include <span>

#include "matrices/support/error.h"

namespace sm {
namespace {

using Examination = std::function<std::optional<Objection>(const Choice&)>;
using RemedyList = std::vector<const Remedy*>;

enum class Stage { kOrdinary, kLastResort, kWidened, kTight };

Stage StageOf(const Remedy& remedy) {
  if (remedy.filter == Remedy::Filter::kTracedCalls) return Stage::kTight;
  if (remedy.filter == Remedy::Filter::kWidenedList) return Stage::kWidened;
  return remedy.is_last_resort ? Stage::kLastResort : Stage::kOrdinary;
}

class Search {
 public:
  Search(const RemedyBook& book, const Cells& before, const Wishes& wishes, Bench& bench)
      : book_(book), wishes_(wishes), bench_(bench), state_{.before = before, .after = before} {}

  Hardening Run() {
    while (TakeRound(Stage::kOrdinary) || TakeRound(Stage::kLastResort)) {
    }
    const bool is_list_too_short =
        HasFilter(state_.barred, Remedy::Filter::kAllowList) && MayImprove(kCeilingCell);
    if (is_list_too_short || wishes_.is_tight)
      state_.choice.traced = bench_.TraceWork(state_.choice);
    if (is_list_too_short) TakeRound(Stage::kWidened);
    if (wishes_.is_tight) Tighten();
    return state_;
  }

 private:
  // A cell that requests a layer may go with one remedy, and come back with another.
  const Cell& Now(const std::string& key) const {
    const Cell* const latest = CellNamed(state_.after, key);
    const Cell* const cell = latest != nullptr ? latest : CellNamed(state_.before, key);
    if (cell == nullptr) Fail("the original has no cell {}; did its file change meanwhile?", key);
    return *cell;
  }

  bool IsKeptOpen(const std::string& key) const { return Contains(wishes_.kept_open, key); }

  // A ceiling can always be lower.
  bool MayImprove(const std::string& key) const {
    const Cell* const cell = CellNamed(state_.after, key);
    return cell != nullptr && (IsOpen(*cell) || cell->finding.verdict == Verdict::kMeasured);
  }

  // `pending` are those not yet known to be harmless.
  Choice ChoiceWith(const Remedies& added, const Remedies& pending = {}) const {
    Choice choice = state_.choice;
    choice.applied.insert(added.begin(), added.end());
    choice.reopened = state_.barred;
    std::ranges::set_difference(pending, added,
                                std::inserter(choice.reopened, choice.reopened.end()));
    return choice;
  }

  void Bar(const Remedy* remedy, const Objection& objection) {
    state_.barred.insert(remedy);
    state_.left_out[remedy] = objection;
  }

  // The operator asked for it, so its being left out is always named.
  void Tighten() {
    if (TakeRound(Stage::kTight)) return;
    const Remedy* const tight = &*std::ranges::find(book_.all(), Stage::kTight, StageOf);
    state_.barred.insert(tight);
    state_.left_out.emplace(tight, Objection{"it could not be measured to lower the ceiling"});
  }

  // False if no remedy helped.
  bool TakeRound(Stage stage) {
    const Cell* const ceiling = CellNamed(state_.after, kCeilingCell);
    if (ceiling != nullptr &&
        std::ranges::none_of(state_.choice.applied, &Remedy::changes_filter)) {
      state_.choice.ceiling = ceiling->finding;
    }
    RemedyList untried;
    for (const Remedy& remedy : book_.all()) {
      if (state_.choice.applied.contains(&remedy) || state_.barred.contains(&remedy)) continue;
      if (StageOf(remedy) == stage) untried.push_back(&remedy);
    }
    const Remedies helpful = FewestThatHelp(MeasureEachAlone(untried));
    if (helpful.empty()) return false;
    Adopt(helpful);
    return true;
  }

  // Of those that help, the cells that they were measured on.
  std::map<const Remedy*, Cells> MeasureEachAlone(const RemedyList& untried) {
    const Json unchanged = bench_.Apply(ChoiceWith({})).document;
    std::vector<RemedyTrial> trials;
    RemedyList tried;
    for (const Remedy* remedy : untried) {
      RemedyTrial trial{ChoiceWith({remedy}), remedy->cells};
      std::erase_if(trial.cells, [&](const std::string& key) { return !MayImprove(key); });
      if (trial.cells.empty()) continue;
      state_.left_out.erase(remedy);
      const Applied applied = bench_.Apply(trial.choice);
      if (applied.obstacles.contains(remedy))
        state_.left_out[remedy] = {.what = applied.obstacles.at(remedy), .is_about_engine = true};
      if (applied.document == unchanged) continue;
      trials.push_back(std::move(trial));
      tried.push_back(remedy);
    }
    const std::vector<Cells> measured = bench_.Measure(trials);
    std::map<const Remedy*, Cells> helpful;
    for (size_t i = 0; i < tried.size(); ++i) {
      if (Helps(tried[i], measured.at(i))) helpful[tried[i]] = measured[i];
    }
    return helpful;
  }

  // If not, it notes why.
  bool Helps(const Remedy* remedy, const Cells& cells) {
    // An entry point whose module is not loaded has no verdict, and the kernel's CVEs still count
    // it.
    for (const std::string& key : remedy->cells) {
      if (!IsKeptOpen(key) || Now(key).finding.verdict != Verdict::kInconclusive) continue;
      Bar(remedy, KeptOpen(key));
      return false;
    }
    bool helps = false;
    for (const Cell& cell : cells) {
      if (!IsBetter(Now(cell.key()), cell)) continue;
      helps = true;
      if (!IsKeptOpen(cell.key())) continue;
      Bar(remedy, KeptOpen(cell.key()));
      return false;
    }
    if (helps) return true;
    const Cell* const request = CellNamed(state_.before, "stackability.seccomp-requested");
    const bool is_ignored = remedy->changes_filter() && request != nullptr &&
                            request->finding.verdict == Verdict::kIgnored;
    state_.left_out.emplace(
        remedy,
        ObjectionTo(cells).value_or(Objection{is_ignored ? "the engine ignores a seccomp profile"
                                                         : "it was measured to change nothing"}));
    return false;
  }

  // For each cell, its remedies in their order until one closes it.
  Remedies FewestThatHelp(const std::map<const Remedy*, Cells>& helpful) const {
    Remedies chosen;
    for (const Cell& cell : state_.after) {
      const auto result_of = [&](const Remedy* remedy) {
        return helpful.contains(remedy) ? CellNamed(helpful.at(remedy), cell.key()) : nullptr;
      };
      const auto closes = [&](const Remedy* remedy) {
        const Cell* const result = result_of(remedy);
        return result != nullptr && IsBetter(cell, *result) && !IsOpen(*result);
      };
      for (const Remedy* remedy : book_.For(cell.key()).remedies) {
        if (std::ranges::any_of(chosen, closes)) break;
        if (result_of(remedy) != nullptr && IsBetter(cell, *result_of(remedy)))
          chosen.insert(remedy);
      }
    }
    return chosen;
  }

  static Objection KeptOpen(const std::string& key) { return {"you keep " + key + " open"}; }

  std::optional<Objection> ObjectionTo(const Cells& cells) const {
    for (const Cell& cell : cells) {
      const Cell& now = Now(cell.key());
      if (IsKeptOpen(cell.key()) && IsOpen(now) && !IsOpen(cell)) return KeptOpen(cell.key());
      const std::string how = HowWorse(now, cell);
      if (how.empty()) continue;
      const bool has_verdict = IsConclusive(cell.finding.verdict);
      return Objection{has_verdict ? "it makes " + cell.key() + " worse"
                                   : "it leaves " + cell.key() + " without a verdict",
                       has_verdict ? how : cell.finding.reason};
    }
    return std::nullopt;
  }

  void Adopt(Remedies remedies) {
    for (int unexplained = 0;;) {
      remedies = Sift(remedies, [&](const Choice& choice) { return bench_.TryWork(choice); });
      if (remedies.empty()) return;
      const Cells measured = bench_.MeasureAll(ChoiceWith(remedies));
      Strings spoilt;
      for (const Cell& cell : measured) {
        if (ObjectionTo({cell})) spoilt.push_back(cell.key());
      }
      if (spoilt.empty()) {
        state_.choice = ChoiceWith(remedies);
        state_.after = measured;
        return;
      }
      const size_t count = remedies.size();
      remedies = Sift(remedies, [&](const Choice& choice) {
        return ObjectionTo(bench_.Measure({{choice, spoilt}}).at(0));
      });
      if (remedies.size() == count && ++unexplained > 1) {
        Fail("{} gets worse in some runs and not in others", Join(spoilt));
      }
    }
  }

  // Bars those that fail the examination on top of the ones before them, and returns the rest.
  Remedies Sift(const Remedies& suspects, const Examination& examine) {
    const RemedyList list(suspects.begin(), suspects.end());
    Remedies cleared;
    if (!list.empty()) SiftPart(list, suspects, examine, cleared);
    return cleared;
  }

  void SiftPart(std::span<const Remedy* const> part, const Remedies& suspects,
                const Examination& examine, Remedies& cleared) {
    Remedies together = cleared;
    together.insert(part.begin(), part.end());
    std::optional<Objection> objection = examine(ChoiceWith(together, suspects));
    if (objection && part.size() > 1) {
      SiftPart(part.first(part.size() / 2), suspects, examine, cleared);
      return SiftPart(part.subspan(part.size() / 2), suspects, examine, cleared);
    }
    // A remedy is blamed only if all is well without it, and it then fails again.
    if (objection) {
      if (const auto anyway = examine(ChoiceWith(cleared, suspects))) {
        Fail(
            "with settings that passed before, {}: {}\nEach workload runs many times, so it must "
            "be repeatable.",
            anyway->what, anyway->detail);
      }
      objection = examine(ChoiceWith(together, suspects));
    }
    if (objection) return Bar(part.front(), *objection);
    cleared = together;
  }

  const RemedyBook& book_;
  const Wishes& wishes_;
  Bench& bench_;
  Hardening state_;
};

}  // namespace

Hardening Harden(const RemedyBook& book, const Cells& before, const Wishes& wishes, Bench& bench) {
  return Search(book, before, wishes, bench).Run();
}

}  // namespace sm
