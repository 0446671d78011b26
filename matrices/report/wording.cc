#include "matrices/report/wording.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "matrices/declarations/axes.h"
#include "matrices/qualification/reason.h"

namespace sm {
namespace {

std::string DocumentaryText(const Cell& cell) {
  const DocumentaryFinding& found = cell.finding.documentary;
  if (const KernelFinding& kernel = cell.finding.host_kernel; kernel.within_reach) {
    if (kernel.within_reach > 0) return fmt::format("{} within reach", *kernel.within_reach);
    if (cell.finding.has_own_kernel()) {
      return fmt::format("own kernel (host: {})", kernel.unfixed.value_or(0));
    }
    return fmt::format("{} of {} listed",
                       cell.finding.verdict == Verdict::kClear ? "clear" : "none",
                       kernel.listed.value_or(0));
  }
  if (found.term) return std::string(NameOf(*found.term));
  if (found.tier) return fmt::format("tier {}", *found.tier);
  const int64_t escapes = found.CountOf(kEscape).value_or(0);
  if (escapes > 0) return fmt::format("{} Escape", escapes);
  if (cell.key() == kInstalledEngineCell && !cell.finding.items.empty()) {
    return fmt::format("{} unfixed", cell.finding.items.size());
  }
  return std::string(NameOf(cell.finding.verdict));
}

}  // namespace

std::string_view NameOfStatus(int status) {
  constexpr std::array<std::string_view, 3> kNames = {"passed", "failed", "incomplete"};
  return kNames.at(static_cast<size_t>(status));
}

std::string HeadlineWord(int status) {
  std::string word(NameOfStatus(status));
  for (char& c : word) c = static_cast<char>(std::toupper(c));
  return word;
}

bool IsUnreviewed(const RunResults& run, const Cell& cell) {
  if (cell.gate.change != Change::kRegression || !cell.gate.baseline.empty()) return false;
  const ProductRecord* product = run.FindProduct(cell.product);
  // A run that lists no files does not say whether there was a baseline.
  if (run.info.policy == "strict" || product == nullptr || product->digests.empty()) return false;
  return std::ranges::none_of(product->digests, [](const auto& file) {
    return file.first.find("/baselines/") != std::string::npos;
  });
}

std::string FailureLabel(const RunResults& run, const Cell& cell) {
  if (IsUnreviewed(run, cell)) return kUnreviewedLabel;
  if (cell.finding.verdict == Verdict::kError) return "ERROR";
  return cell.gate.change == Change::kLostCoverage ? "LOST COVERAGE" : "REGRESSION";
}

std::string DescribeEngine(const ProductRecord& product) {
  const std::string own = product.product_version.empty() ? "" : product.product_version + " on ";
  return fmt::format("{}, {}{}", product.engine_class, own,
                     Trim(product.engine + " " + product.engine_version));
}

std::string ShortText(const Cell& cell) {
  const Finding& finding = cell.finding;
  if (finding.verdict == Verdict::kMeasured && finding.value) {
    const bool has_no_filter = finding.filter == Filtered::kNone;
    return cell.key() == kCeilingCell && has_no_filter ? "no filter"
                                                       : fmt::format("{}", *finding.value);
  }
  if (cell.kind == "documentary" && IsConclusive(finding.verdict)) return DocumentaryText(cell);
  return fmt::format("{}{}", NameOf(finding.verdict),
                     cell.finding.layer.declared_only() ? " (declared, not tested)" : "");
}

std::string ShortTextWithKernel(const Cell& cell) {
  const Finding& finding = cell.finding;
  if (finding.verdict != Verdict::kReachable || !finding.kernel) return ShortText(cell);
  return fmt::format("{} ({} kernel)", ShortText(cell), NameOf(*finding.kernel));
}

std::string OriginOf(std::string_view id) { return id == kContainmentAxis ? "ours" : "study"; }

std::string MarkedIfOurs(std::string_view id, const std::string& text) {
  return id == kContainmentAxis ? text + " (ours)" : text;
}

Tone ToneOf(const Cell& cell) {
  const Verdict verdict = cell.finding.verdict;
  if (cell.gate.outcome == Outcome::kFail || verdict == Verdict::kError) return Tone::kBad;
  if (IsExposure(verdict)) return Tone::kExposed;
  if (verdict == Verdict::kMeasured) return Tone::kPlain;
  return IsConclusive(verdict) && !cell.finding.layer.declared_only() ? Tone::kGood : Tone::kMuted;
}

Tone ToneOf(Grade grade) {
  constexpr std::array kTones = {Tone::kGood, Tone::kExposed, Tone::kBad, Tone::kMuted};
  return kTones.at(static_cast<size_t>(grade));
}

Tone ToneOfAnswer(const Analysis& analysis, const ProductView& view, size_t question) {
  return IsOnlyHardenable(analysis, view, question) ? Tone::kPlain
                                                    : ToneOf(view.answers.at(question).grade);
}

Span LinkTo(const Cell& cell) { return {.text = cell.name(), .links_to = cell.name()}; }

Item AboutCell(std::string label, Tone tone, const Cell& cell, const std::string& text) {
  return {{{std::move(label), tone}, {" "}, LinkTo(cell), {": " + text}}};
}

void AppendItems(std::vector<Item> more, std::vector<Item>& items) {
  std::ranges::move(more, std::back_inserter(items));
}

}  // namespace sm
