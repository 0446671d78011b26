// Where remedies are tried. The search knows only this, so it is tested without a sandbox.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/harden/compare.h"
#include "tools/remedies/apply.h"

namespace sm {

struct Objection {
  std::string what;              // The same in every run, as it goes into the file.
  std::string detail;            // What a guest or a cell said.
  bool is_about_engine = false;  // The engine has no way to say it, whichever remedy it is.
};

struct RemedyTrial {
  Choice choice;
  Strings cells;
};

class Bench {
 public:
  virtual ~Bench() = default;

  virtual Applied Apply(const Choice& choice) const = 0;

  virtual Cells MeasureAll(const Choice& choice) = 0;
  // In one run. A cell is left out where the product does not have it.
  virtual std::vector<Cells> Measure(const std::vector<RemedyTrial>& trials) = 0;

  // Nothing if the sandbox starts, has its workspace as before, and runs each workload.
  virtual std::optional<Objection> TryWork(const Choice& choice) = 0;
  // The syscalls that the workloads make.
  virtual Strings TraceWork(const Choice& choice) = 0;
};

}  // namespace sm
