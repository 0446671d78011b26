#include "matrices/plan/journal.h"

#include <fcntl.h>

#include <map>
#include <tuple>

#include "matrices/results/failed_run.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

constexpr std::string_view kJournalPrefix = "journal-";
constexpr const char* kNoAttempt = "";

// The newline leads, so that a record cut short by a full disk does not spoil the next.
std::string RecordLine(const std::string& attempt, const Cell& cell, const Json& engine) {
  return "\n" + DumpJson({{"attempt", attempt}, {"cell", cell}, {"engine", engine}});
}

auto Badness(const Cell& cell) {
  return std::tuple(cell.gate.outcome == Outcome::kFail, IsExposure(cell.finding.verdict),
                    cell.gate.outcome == Outcome::kSkip, cell.finding.value.value_or(0));
}

// `ctest --repeat until-pass` forgives a failure that a later attempt does not repeat. We do not.
Cell WorstOf(const std::map<std::string, Cell>& attempts, Strings& problems) {
  const Cell* worst = &attempts.begin()->second;
  bool some_did_not_fail = false;
  for (const auto& [attempt, cell] : attempts) {
    if (Badness(cell) > Badness(*worst)) worst = &cell;
    some_did_not_fail |= cell.gate.outcome != Outcome::kFail;
  }
  if (some_did_not_fail && worst->gate.outcome == Outcome::kFail) {
    problems.push_back(worst->name() + " failed in one of its attempts; the worst counts");
  }
  return *worst;
}

void NoteEngine(const Json& engine, ProductRecord& product) {
  if (const std::string version = engine.value("engine_version", ""); !version.empty()) {
    product.engine_version = version;
  }
  if (const std::string version = engine.value("product_version", ""); !version.empty()) {
    product.product_version = version;
  }
  for (const std::string& notice : engine.value("notices", Strings())) {
    if (!Contains(product.notices, notice)) product.notices.push_back(notice);
  }
  Json traits = product.traits;
  traits.update(engine.value("facts", Json::object()));
  product.traits = traits;
}

}  // namespace

Journal::Journal(const fs::path& results, const std::string& run_id)
    : file_(results / fmt::format("{}{}.jsonl", kJournalPrefix, run_id)) {}

void Journal::Begin(const RunResults& run, const Strings& cell_keys,
                    const std::vector<Cell>& unless_recorded) const {
  Json head = run;
  head["order"] = cell_keys;
  std::string text = DumpJson(head);
  for (const Cell& cell : unless_recorded) text += RecordLine(kNoAttempt, cell, Json::object());
  WriteFile(file_, text);
}

void Journal::Record(const std::string& attempt, const Cell& cell, const Json& engine) const {
  // One write, which O_APPEND keeps whole among those of other cells.
  const std::string line = RecordLine(attempt, cell, engine);
  const Fd fd(open(file_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!fd || !WriteAll(fd.get(), line)) FailErrno("cannot write {}", file_.string());
}

RunResults Journal::Gather() const {
  const Strings lines = Split(ReadFile(file_, 16 * kMaxFileBytes), "\n");
  const Json head = ParseJson(lines.empty() ? "" : lines.front(), file_.string());
  RunResults run{.info = head.at("run")};

  std::map<std::string, ProductRecord> products;
  for (const Json& product : head.at("products")) products[product.at("id")] = product;
  std::map<std::string, std::map<std::string, Cell>> attempts;
  for (size_t i = 1; i < lines.size(); ++i) {
    try {
      const Json entry = ParseJson(lines[i], fmt::format("{}:{}", file_.string(), i + 1));
      Cell cell = entry.at("cell");
      NoteEngine(entry.at("engine"), products.at(cell.product));
      std::map<std::string, Cell>& own = attempts[cell.name()];
      own.erase(kNoAttempt);
      own[entry.at("attempt")] = std::move(cell);
    } catch (const std::exception& error) {
      run.info.problems.push_back(fmt::format("a result was lost: {}", error.what()));
    }
  }

  const Strings order = head.at("order");
  for (const auto& [id, product] : products) {
    const size_t before = run.cells.size();
    for (const std::string& key : order) {
      const auto cell = attempts.find(id + "." + key);
      if (cell != attempts.end()) run.cells.push_back(WorstOf(cell->second, run.info.problems));
    }
    if (run.cells.size() > before) run.products.push_back(product);
  }
  return run;
}

void Journal::Remove() const { fs::remove(file_); }

Strings Journal::RunsIn(const fs::path& results) {
  std::multimap<fs::file_time_type, std::string> by_age;
  for (const fs::path& file : ListFolder(results)) {
    const std::string stem = file.stem();
    if (!stem.starts_with(kJournalPrefix) || file.extension() != ".jsonl") continue;
    std::error_code ignored;
    by_age.emplace(fs::last_write_time(file, ignored), stem.substr(kJournalPrefix.size()));
  }
  Strings runs;
  for (const auto& [time, run] : by_age) runs.push_back(run);
  return runs;
}

Cell CellInError(const PlannedCell& planned, const std::string& reason) {
  const Finding finding{.verdict = Verdict::kError, .reason = reason};
  return {.product = planned.product->id,
          .axis = planned.probe.axis,
          .probe = planned.probe.id,
          .kind = planned.probe.kind,
          .set = planned.probe.set,
          .finding = finding,
          .gate = Decide(finding, planned.expectation, {}, Today()),
          .history = planned.probe.history};
}

RunResults LoadLastRun(const Settings& settings) {
  if (fs::exists(settings.results / "results.json")) return LoadResults(settings.results);
  const Strings runs = Journal::RunsIn(settings.results);
  if (runs.empty() || IsFailureRecorded(settings.results)) RefuseIfLastRunFailed(settings.results);
  if (runs.empty()) Fail("{} holds no results; run ctest first", settings.results.string());
  RunResults run = Journal(settings.results, runs.back()).Gather();
  run.info.interrupted = true;
  return run;
}

}  // namespace sm
