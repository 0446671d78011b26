#include "matrices/results/finding.h"

namespace sm {

std::optional<int64_t> DocumentaryFinding::CountOf(const std::string& impact) const {
  if (!by_class || !by_class->contains(impact)) return std::nullopt;
  return by_class->at(impact);
}

}  // namespace sm
