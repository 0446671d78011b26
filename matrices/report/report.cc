#include "matrices/report/report.h"

#include <fmt/format.h>

#include "matrices/support/files.h"
#include "matrices/support/text.h"

namespace sm {

void WriteReportFiles(const RunResults& run, const Settings& settings) {
  std::string list;
  for (const Cell& cell : run.cells) {
    std::string name = Printable(cell.name());
    std::erase_if(name, [](char c) { return c == '<' || c == '&'; });
    list += fmt::format("    {} {}\n", name, NameOf(cell.finding.verdict));
  }
  WriteFile(settings.results / "matrix.md", list);
  WriteFile(settings.results / "matrix.html", "<!doctype html><pre>\n" + list + "</pre>\n");
}

std::string RenderRunSummary(const RunResults& run, const Settings& /*settings*/) {
  std::string text;
  for (const std::string& problem : run.info.problems) text += Printable(problem) + "\n";
  for (const Cell& cell : run.cells) {
    text += fmt::format("{} {} {} {}\n", NameOf(cell.gate.outcome), Printable(cell.name()),
                        NameOf(cell.finding.verdict), Printable(cell.finding.reason));
  }
  return text;
}

}  // namespace sm
