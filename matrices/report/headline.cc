// A run in one sentence.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "matrices/report/sections.h"
#include "matrices/report/wording.h"

namespace sm {

Line Headline(const RunResults& run) {
  size_t failed = 0;
  size_t unreviewed = 0;
  size_t passed = 0;
  size_t accepted = 0;
  size_t undecided = 0;
  std::map<std::string, size_t> set_aside;
  for (const Cell& cell : run.cells) {
    if (ToneOf(cell) == Tone::kBad) {
      ++failed;
      if (IsUnreviewed(run, cell)) ++unreviewed;
    } else if (!IsConclusive(cell.finding.verdict)) {
      ++undecided;
    } else if (cell.gate.change == Change::kPending) {
      ++set_aside["pending"];
    } else if (cell.finding.layer.declared_only()) {
      ++set_aside["declared and not tested"];
    } else {
      ++passed;
      if (IsExposure(cell.finding.verdict)) ++accepted;
    }
  }
  std::string others;
  for (const auto& [what, count] : set_aside) others += fmt::format(", {} {}", count, what);
  const std::string remark =
      unreviewed > 0 ? fmt::format(" ({} not yet reviewed)", unreviewed) : "";
  const int status = ExitStatus(run);
  return {{HeadlineWord(status) + (IsPartial(run) ? " (partial run)" : ""),
           status == 0 ? Tone::kGood : Tone::kBad},
          {fmt::format(": {} failed{}, {} passed ({} among them), {} without a verdict{}.",
                       Plural(failed, "cell"), remark, passed,
                       Plural(accepted, "accepted exposure"), undecided, others)}};
}

Line UngatedHeadline(const RunResults& run) {
  const auto count = [&](bool (*holds)(Verdict)) -> size_t {
    return std::ranges::count_if(run.cells,
                                 [&](const Cell& cell) { return holds(cell.finding.verdict); });
  };
  const size_t errors = count([](Verdict verdict) { return verdict == Verdict::kError; });
  const bool is_whole = errors == 0 && ProblemsOf(run.info).empty();
  return {
      {is_whole ? "MEASURED" : "INCOMPLETE", is_whole ? Tone::kStrong : Tone::kBad},
      {fmt::format(": {} in {} with a verdict. No baseline applies.",
                   Plural(count(IsExposure), "exposure"), Plural(count(IsConclusive), "cell"))}};
}

}  // namespace sm
