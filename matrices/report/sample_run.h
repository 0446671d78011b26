// For tests: made-up runs.
#pragma once

#include <string>
#include <utility>

#include "matrices/gate/gate.h"
#include "matrices/qualification/sample_product.h"
#include "matrices/report/report.h"

namespace sm {

inline const Rubric& ShippedRubric() {
  static const Rubric rubric = LoadRubric({});
  return rubric;
}

// A whole run in which every product is sound.
inline RunResults SampleRun(const Strings& products = {"box"}, const std::string& host = "alpha") {
  RunResults run{.info = {.id = "run-1",
                          .host = host,
                          .kernel = "6.1.0",
                          .date = "2026-05-21T10:00:00Z",
                          .suite_version = "0.1.0",
                          .policy = "baseline"}};
  for (const std::string& id : products) {
    run.products.push_back({id, "microvm", "vmm", "command", "1.0"});
    for (Cell& cell : SoundCells(id)) run.cells.push_back(std::move(cell));
  }
  run.info.declared_cells = static_cast<int>(run.cells.size());
  return run;
}

// Sets a finding, and lets the gate decide on it.
inline Cell& Observe(RunResults& run, const std::string& name, Finding finding,
                     const Expectation& expectation = {}) {
  Cell& cell = CellNamed(run.cells, name);
  cell.finding = std::move(finding);
  cell.gate = Decide(cell.finding, expectation, {}, Today());
  return cell;
}

inline std::string ReportAs(Format format, const RunResults& run) {
  return RenderReport(Analyse(run, ShippedRubric()), {format});
}

// Terminal text on one line, so that a test does not depend on where it wraps.
inline std::string Unwrapped(const std::string& text) { return Join(Split(text), " "); }

}  // namespace sm
