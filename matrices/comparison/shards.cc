#include "matrices/comparison/shards.h"

#include <algorithm>
#include <set>

namespace sm {
namespace {

bool MergeProduct(const ProductRecord& product, std::vector<ProductRecord>& products) {
  const auto known = std::find_if(products.begin(), products.end(),
                                  [&](const ProductRecord& one) { return one.id == product.id; });
  if (known == products.end()) {
    products.push_back(product);
    return true;
  }
  // A shard that booted nothing knows neither the versions nor the traits.
  if (known->engine_version.empty()) known->engine_version = product.engine_version;
  if (known->product_version.empty()) known->product_version = product.product_version;
  if (Json(known->traits).empty()) known->traits = product.traits;
  for (const std::string& notice : product.notices) {
    if (!Contains(known->notices, notice)) known->notices.push_back(notice);
  }
  return known->digests == product.digests &&
         (product.engine_version.empty() || product.engine_version == known->engine_version) &&
         (product.product_version.empty() || product.product_version == known->product_version);
}

void MergeInfo(const RunInfo& shard, RunInfo& whole) {
  whole.id += "+" + shard.id;
  whole.date = std::min(whole.date, shard.date);
  whole.interrupted |= shard.interrupted;
  whole.declared_cells = std::max(whole.declared_cells, shard.declared_cells);
  whole.filter.emplace_back("+");
  whole.filter.insert(whole.filter.end(), shard.filter.begin(), shard.filter.end());
  whole.problems.insert(whole.problems.end(), shard.problems.begin(), shard.problems.end());
  for (const std::string& product : shard.required) {
    if (!Contains(whole.required, product)) whole.required.push_back(product);
  }
}

}  // namespace

std::string ShardIdentity(const RunInfo& info) {
  return DumpJson({info.host, info.kernel, info.suite_version, info.probe_revision, info.policy,
                   info.as_of, info.lab, info.root});
}

std::optional<RunResults> MergeShards(std::vector<RunResults> shards) {
  RunResults whole{.info = shards.at(0).info};
  std::set<std::string> names;
  for (RunResults& shard : shards) {
    if (ShardIdentity(shard.info) != ShardIdentity(whole.info)) return std::nullopt;
    if (&shard != &shards.front()) MergeInfo(shard.info, whole.info);
    for (const ProductRecord& product : shard.products) {
      if (!MergeProduct(product, whole.products)) return std::nullopt;
    }
    for (Cell& cell : shard.cells) {
      if (!names.insert(cell.name()).second) return std::nullopt;
      whole.cells.push_back(std::move(cell));
    }
  }
  return whole;
}

}  // namespace sm
