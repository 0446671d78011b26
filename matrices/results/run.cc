#include "matrices/results/run.h"

#include <set>

#include "matrices/results/failed_run.h"
#include "matrices/results/stored.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

// The findings' details are most of a file, and a fleet has many files, so they are not copied.
std::vector<Cell> TakeCells(Json& list) {
  if (!list.is_array()) Fail("its cells are not a list");
  std::vector<Cell> cells;
  cells.reserve(list.size());
  for (Json& entry : list) {
    Json stored = Json::object();
    if (entry.at("evidence").is_object()) stored.swap(entry["evidence"]);
    from_json(entry, cells.emplace_back());
    RestoreFields(std::move(stored), cells.back().finding);
  }
  return cells;
}

}  // namespace

const ProductRecord* RunResults::FindProduct(const std::string& id) const {
  for (const ProductRecord& product : products) {
    if (product.id == id) return &product;
  }
  return nullptr;
}

void to_json(Json& json, const ProductRecord& product) {
  json = {{"id", product.id},
          {"class", product.engine_class},
          {"engine", product.engine},
          {"driver", product.driver},
          {"engine_version", product.engine_version},
          {"facts", product.traits},
          {"digests", product.digests},
          {"declared_cells", product.declared_cells},
          {"optional_cells", product.optional_cells}};
  if (!product.product_version.empty()) json["product_version"] = product.product_version;
  if (!product.notices.empty()) json["notices"] = product.notices;
}

void from_json(const Json& json, ProductRecord& product) {
  product = {.id = json.at("id"),
             .engine_class = json.value("class", ""),
             .engine = json.value("engine", ""),
             .driver = json.value("driver", ""),
             .engine_version = json.value("engine_version", ""),
             .traits = json.value("facts", Json::object()),
             .digests = json.value("digests", decltype(product.digests)()),
             .declared_cells = json.value("declared_cells", 0),
             .optional_cells = json.value("optional_cells", Strings()),
             .product_version = json.value("product_version", ""),
             .notices = json.value("notices", Strings())};
}

void to_json(Json& json, const RunInfo& info) {
  json = {{"id", info.id},
          {"host", info.host},
          {"kernel", info.kernel},
          {"date", info.date},
          {"suite_version", info.suite_version},
          {"probe_revision", info.probe_revision},
          {"policy", info.policy},
          {"as_of", info.as_of},
          {"filter", info.filter},
          {"required", info.required},
          {"lab", info.lab},
          {"root", info.root},
          {"interrupted", info.interrupted},
          {"declared_cells", info.declared_cells},
          {"problems", info.problems}};
}

void from_json(const Json& json, RunInfo& info) {
  info = {.id = json.value("id", ""),
          .host = json.at("host"),
          .kernel = json.at("kernel"),
          .date = json.at("date"),
          .suite_version = json.value("suite_version", ""),
          .probe_revision = json.value("probe_revision", kFirstRevision),
          .policy = json.value("policy", ""),
          .as_of = json.value("as_of", ""),
          .filter = json.value("filter", Strings()),
          .required = json.value("required", Strings()),
          .lab = json.value("lab", false),
          .root = json.value("root", false),
          .interrupted = json.value("interrupted", false),
          .declared_cells = json.value("declared_cells", 0),
          .problems = json.value("problems", Strings())};
}

void to_json(Json& json, const RunResults& run) {
  json = {{"schema", kResultsSchema},
          {"run", run.info},
          {"products", run.products},
          {"cells", run.cells}};
}

RunResults LoadResults(const fs::path& path) {
  const fs::path file = fs::is_directory(path) ? path / "results.json" : path;
  if (file.filename() == "results.json") RefuseIfLastRunFailed(fs::absolute(file).parent_path());
  Json json = ReadJsonFile(file);
  if (!json.is_object() || !json.contains("cells") ||
      !json.value("schema", Json()).is_number_integer()) {
    Fail("{}: not a sandbox-matrix results file", file.string());
  }
  if (json["schema"] != kResultsSchema) {
    Fail("{}: has schema {}, and this version reads schema {}; upgrade sandbox-matrix",
         file.string(), json["schema"].dump(), kResultsSchema);
  }
  try {
    RunResults run{.info = json.at("run"), .products = json.at("products")};
    run.cells = TakeCells(json["cells"]);
    std::set<std::string> names;
    for (const Cell& cell : run.cells) {
      if (!names.insert(cell.name()).second) Fail("{} appears twice", cell.name());
      if (run.FindProduct(cell.product) == nullptr) Fail("{} has no product", cell.name());
    }
    return run;
  } catch (const std::exception& error) {
    Fail("{}: damaged results file: {}", file.string(), Printable(error.what()));
  }
}

void SaveResults(const fs::path& file, const RunResults& run) {
  // A line a cell: fit for grep, and quicker to parse than indented.
  Json head = RunResults{.info = run.info, .products = run.products};
  head.erase("cells");
  std::string text = DumpJson(head, 1);
  text.resize(text.rfind('\n'));
  Strings cells;
  for (const Cell& cell : run.cells) cells.push_back(DumpJson(cell));
  text += ",\n \"cells\": [\n" + Join(cells, ",\n") + "\n ]\n}\n";
  WriteFile(file, text, Durability::kSynced);
}

Strings ProblemsOf(const RunInfo& info) {
  return Concatenate(info.problems,
                     info.interrupted ? Strings{"the run was interrupted"} : Strings());
}

int ExitStatus(const RunResults& run) {
  bool could_not = run.info.interrupted || !run.info.problems.empty();
  for (const Cell& cell : run.cells) {
    if (cell.finding.verdict == Verdict::kError) {
      could_not = true;
    } else if (cell.gate.outcome == Outcome::kFail) {
      return 1;
    }
  }
  return could_not ? 2 : 0;
}

}  // namespace sm
