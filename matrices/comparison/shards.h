// The shards of a CI job: runs of one host that share no cell.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrices/results/run.h"

namespace sm {

// Equal for runs that could be shards of each other.
std::string ShardIdentity(const RunInfo& info);

// One run with all their cells, the oldest date, and their ids joined by "+". Nothing if they
// differ in identity, share a cell, or saw different versions or files of a product.
std::optional<RunResults> MergeShards(std::vector<RunResults> shards);

}  // namespace sm
