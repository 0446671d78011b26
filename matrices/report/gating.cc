// What a run was held to, and what that leaves open.
#include <fmt/format.h>

#include "matrices/report/sections.h"

namespace sm {
namespace {

constexpr size_t kCellsNamed = 8;

// Without the "operator/" or "shipped/" that says whose they are.
Strings BaselineFilesOf(const ProductRecord& product, const std::string& owner) {
  Strings files;
  for (const auto& [file, digest] : product.digests) {
    if (file.starts_with(owner + "/baselines/")) files.push_back(file.substr(owner.size() + 1));
  }
  return files;
}

Strings KeysWhere(const ProductView& view, bool (*holds)(const Cell&)) {
  Strings keys;
  for (const auto& [key, cell] : view.cells) {
    if (holds(*cell)) keys.push_back(key);
  }
  return keys;
}

Item Notice(std::string label, const std::string& text) {
  return {{{std::move(label), Tone::kExposed}, {" " + text}}};
}

void AddRequiredButNotRun(const Analysis& analysis, std::vector<Item>& items) {
  for (const std::string& id : analysis.run.info.required) {
    const auto view = std::ranges::find(analysis.products, id, &ProductView::id);
    const auto boots = [](const Cell& cell) { return cell.kind != "documentary"; };
    const bool is_missing = view == analysis.products.end();
    if (!is_missing && !KeysWhere(*view, boots).empty()) continue;
    items.push_back(Notice("REQUIRED, NOT RUN",
                           fmt::format("{} is required, but this run has none of its {}cells.", id,
                                       is_missing ? "" : "sandbox ")));
  }
}

void AddUnreviewed(const ProductView& view, std::vector<Item>& items) {
  const auto add = [&](const char* label, const char* state, const Strings& keys) {
    if (keys.empty()) return;
    items.push_back(Notice(
        label,
        fmt::format("{0}: {1} {2}: {3}. Review with `sandbox-matrix report --portrait {0}`, "
                    "then run `sandbox-matrix accept {0}`.",
                    view.id(), Plural(keys.size(), "cell"), state, JoinFirst(keys, kCellsNamed))));
  };
  add("PENDING", "exposed and newer than your baseline",
      KeysWhere(view, [](const Cell& cell) { return cell.gate.change == Change::kPending; }));
  add("ACCEPT AGAIN", "accepted without parts, which could get worse and still pass",
      KeysWhere(view, [](const Cell& cell) {
        return cell.gate.acceptance_partial && cell.finding.verdict != Verdict::kMeasured;
      }));
  add("NO BOUND", "accepted without a `max`, so that any value passes",
      KeysWhere(view, [](const Cell& cell) {
        return cell.gate.acceptance_partial && cell.finding.verdict == Verdict::kMeasured;
      }));
}

}  // namespace

Line GatedBy(const Analysis& analysis) {
  Strings own;
  Strings shipped;
  Strings unheld;
  for (const ProductView& view : analysis.products) {
    const Strings files = BaselineFilesOf(*view.record, "operator");
    own = Concatenate(own, files);
    if (files.empty()) {
      (BaselineFilesOf(*view.record, "shipped").empty() ? unheld : shipped).push_back(view.id());
      continue;
    }
    const Strings left = KeysWhere(view, [](const Cell& cell) {
      return cell.gate.baseline != "operator" && IsConclusive(cell.finding.verdict);
    });
    if (left.empty()) continue;
    own.back() += fmt::format(" (no entry for {})", Plural(left.size(), "cell"));
    const auto leans_on_shipped = [](const Cell& cell) { return cell.gate.baseline == "shipped"; };
    if (!KeysWhere(view, leans_on_shipped).empty()) shipped.push_back(view.id());
  }
  Strings sentences = {own.empty() ? "Baselines: none of your own."
                                   : "Baselines: your " + Join(own) + "."};
  if (!shipped.empty()) sentences.push_back("Shipped ones for " + Join(shipped) + ".");
  if (!unheld.empty()) sentences.push_back("None for " + Join(unheld) + ".");
  if (analysis.run.info.policy == "strict") {
    sentences.emplace_back("The strict policy accepts no exposure.");
  }
  return Text(Join(sentences, " "));
}

std::vector<Item> ListGateGaps(const Analysis& analysis) {
  std::vector<Item> items;
  AddRequiredButNotRun(analysis, items);
  for (const ProductView& view : analysis.products) AddUnreviewed(view, items);
  return items;
}

}  // namespace sm
