// For an auditor: everything that decided the run's outcome.
#include <map>
#include <set>

#include <fmt/format.h>

#include "matrices/report/sections.h"
#include "matrices/support/json_members.h"

namespace sm {
namespace {

std::string OrElse(const std::string& text, const char* otherwise) {
  return text.empty() ? otherwise : text;
}

std::string EvidenceDates(const RunResults& run) {
  std::set<std::string> dates;
  for (const Cell& cell : run.cells) dates.insert(OrEmpty(cell.finding.documentary.as_of));
  dates.erase("");
  return OrElse(Join(Strings(dates.begin(), dates.end())), "none") +
         (run.info.as_of.empty() ? "" : " (the operator set " + run.info.as_of + ")");
}

Table DescribeRun(const Analysis& analysis) {
  const RunInfo& info = analysis.run.info;
  const std::vector<std::pair<std::string, std::string>> entries = {
      {"host",
       fmt::format("{} ({})", info.host, info.lab ? "the emulated lab host" : "a real host")},
      {"kernel", info.kernel},
      {"run", info.id},
      {"date", info.date},
      {"suite version", info.suite_version},
      {"user", info.root ? "root" : "not root"},
      {"policy", info.policy},
      {"filter", OrElse(Join(info.filter, " "), "none")},
      {"cells", fmt::format("{} of {}{}", analysis.run.cells.size(), info.declared_cells,
                            IsPartial(analysis.run) ? ": a partial run" : "")},
      {"required products", OrElse(Join(info.required), "none")},
      {"evidence as of", EvidenceDates(analysis.run)},
      {"qualification rules",
       analysis.rubric.rules.override_file.empty() ? "shipped" : "changed by the operator"}};
  Table table{.header = {"Setting", "Value"}};
  for (const auto& [name, value] : entries) table.rows.push_back({Text(name), Text(value)});
  return table;
}

Item DescribeProduct(const ProductRecord& product) {
  Strings parts = {"driver " + product.driver,
                   product.engine + " " + OrElse(product.engine_version, "of unknown version")};
  if (!product.product_version.empty()) parts.push_back("own version " + product.product_version);
  const Json traits = product.traits;
  for (const auto& trait : traits.items()) {
    parts.push_back(trait.key() + " " + PlainText(trait.value()));
  }
  Item item{{{product.id, Tone::kStrong}, {": " + Join(parts)}}};
  for (const auto& [file, digest] : product.digests) {
    item.details.push_back({{file + " "}, {digest, Tone::kCode}});
  }
  return item;
}

// The cells that passed because of a baseline's entry, grouped by the grounds that it gives.
Item ListAcceptances(const ProductView& view) {
  std::map<std::string, Strings> groups;
  for (const auto& [key, cell] : view.cells) {
    const Decision& gate = cell->gate;
    const bool leans_on_entry = IsExposure(cell->finding.verdict) || cell->finding.value;
    if (gate.outcome != Outcome::kPass || !leans_on_entry || gate.baseline.empty()) continue;
    const std::string until =
        gate.acceptance_expires.empty() ? "" : ", until " + gate.acceptance_expires;
    groups[fmt::format("{} baseline{}; {}", gate.baseline, until,
                       gate.acceptance_reason.empty() ? "no reason given"
                                                      : "reason: " + gate.acceptance_reason)]
        .push_back(fmt::format("{} [{}]", key, gate.accepted));
  }
  Item item{Text(view.id(), Tone::kStrong)};
  for (const auto& [grounds, cells] : groups) {
    item.details.push_back({{grounds, Tone::kStrong}, {" - " + Join(cells)}});
  }
  return item;
}

}  // namespace

void AddAudit(const Analysis& analysis, Document& document) {
  const int status = ExitStatus(analysis.run);
  document.Heading(status == 0 ? "Audit: why this run passed" : "Audit: what this run was held to");
  document.AddTable(DescribeRun(analysis));
  std::vector<Item> products;
  std::vector<Item> acceptances;
  for (const ProductView& view : analysis.products) {
    products.push_back(DescribeProduct(*view.record));
    if (Item item = ListAcceptances(view); !item.details.empty()) {
      acceptances.push_back(std::move(item));
    }
  }
  if (!acceptances.empty()) document.Subheading("Acceptances");
  document.List(std::move(acceptances));
  if (!products.empty()) document.Subheading("Products, and the SHA-256 of their files");
  document.List(std::move(products));
}

}  // namespace sm
