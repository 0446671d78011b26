#include "matrices/results/finding.h"

namespace sm {

std::optional<int64_t> DocumentaryFinding::CountOf(const std::string& impact) const {
  if (!by_class || !by_class->contains(impact)) return std::nullopt;
  return by_class->at(impact);
}

Strings KernelFinding::Advice(size_t most) const {
  Strings advice;
  for (const ActionRow& row : OrEmpty(actions)) {
    if (advice.size() == most) break;
    advice.push_back(OrEmpty(row.action) + ": " + std::to_string(row.removes.value_or(0)));
  }
  return advice;
}

}  // namespace sm
