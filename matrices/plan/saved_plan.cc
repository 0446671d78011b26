#include "matrices/plan/saved_plan.h"

#include <map>

#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

// One of SavePlan's files. Only the lines that are asked for are parsed.
class PlanFile {
 public:
  explicit PlanFile(const fs::path& path) : path_(path), text_(ReadFile(path)) {}

  Json Head() const { return JsonAt(0); }

  Json EntryOf(const std::string& cell) const {
    const size_t line = text_.find("\n" + cell + " ");
    if (line == std::string::npos) Fail("this run has no cell {}", cell);
    return JsonAt(line + cell.size() + 2);
  }

 private:
  Json JsonAt(size_t start) const {
    return ParseJson(std::string_view(text_).substr(start, text_.find('\n', start) - start),
                     path_.string());
  }

  fs::path path_;
  std::string text_;
};

// Such a cell's name holds a key that the operator chose, which need not be fit for a file's name.
fs::path OwnFileOf(const fs::path& folder, const std::string& cell_name) {
  return folder / fmt::format("cell.{:x}", std::hash<std::string>()(cell_name));
}

fs::path SelectionFile(const fs::path& folder, const std::string& product) {
  return folder / (product + ".selected");
}

}  // namespace

// A file for each product: its declaration, then a line "<cell name> <JSON>" for each cell. A
// product can have any number of `for_each` cells, so each of those gets a file of its own, and the
// declaration is stored without the maps that they come from.
void SavePlan(const Plan& plan, const fs::path& folder) {
  for (const PlannedProduct& planned : plan.products) {
    Product product = planned.product;
    for (const PlannedCell& cell : planned.cells) {
      if (!cell.probe.for_each.empty()) {
        product.document[Json::json_pointer(cell.probe.for_each)] = Json::object();
      }
    }
    const std::string head = DumpJson(product) + "\n";
    std::string text = head;
    for (const PlannedCell& cell : planned.cells) {
      const std::string line =
          cell.name() + " " + DumpJson(Json::array({cell.probe, cell.expectation})) + "\n";
      if (cell.probe.for_each.empty()) {
        text += line;
      } else {
        WriteFile(OwnFileOf(folder, cell.name()), head + line);
      }
    }
    WriteFile(folder / product.id, text);
  }
}

PlannedCell LoadPlannedCell(const fs::path& folder, const std::string& name) {
  const fs::path own = OwnFileOf(folder, name);
  const PlanFile file(fs::exists(own) ? own : folder / name.substr(0, name.find('.')));
  const Json entry = file.EntryOf(name);
  return {.product = std::make_shared<const Product>(file.Head().get<Product>()),
          .probe = entry.at(0),
          .expectation = entry.at(1)};
}

// A file for each product, with "<suite> <cell name>" on each line.
void SaveSelection(const std::vector<const PlannedCell*>& selected, const fs::path& folder) {
  std::map<std::string, std::string> lines_of;
  for (const PlannedCell* cell : selected) {
    if (!cell->probe.for_each.empty()) continue;
    lines_of[cell->product->id] += cell->probe.suite + " " + cell->name() + "\n";
  }
  for (const auto& [product, lines] : lines_of) WriteFile(SelectionFile(folder, product), lines);
}

std::vector<Probe> LoadSelectedProbes(const fs::path& folder, const std::string& product,
                                      const std::string& suite) {
  if (!fs::exists(SelectionFile(folder, product))) return {};
  const PlanFile file(folder / product);
  std::vector<Probe> probes;
  for (const std::string& line : Split(ReadFile(SelectionFile(folder, product)), "\n")) {
    const Strings words = Split(line);
    if (words.at(0) == suite) probes.push_back(file.EntryOf(words.at(1)).at(0));
  }
  return probes;
}

}  // namespace sm
