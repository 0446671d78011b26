#include "matrices/report/suggestion.h"

namespace sm {

bool OnlyTightens(const ProductView& view, const Cell& cell) {
  if (!cell.probe.ends_with("-requested")) return true;
  const std::string layer = cell.probe.substr(0, cell.probe.rfind('-'));
  if (layer == "cap-drop" || layer == "no-new-privs") return true;
  const Cell* const own = view.Find(cell.axis + "." + layer);
  return own != nullptr && own->finding.verdict == Verdict::kStacks;
}

}  // namespace sm
