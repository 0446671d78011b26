// Tries remedies with the ordinary cells, on product files as `harden` would write them.
#pragma once

#include <filesystem>

#include "tools/harden/bench.h"
#include "tools/harden/work.h"

namespace sm {

// Every cell of the product. Throws Unavailable if it cannot run here, and Error if a cell failed
// to.
Cells MeasureOriginal(const Product& product);

class SuiteBench : public Bench {
 public:
  // The drafts go into `settings.drafts`, which the environment must name too.
  SuiteBench(Settings settings, Product original, const Work& work)
      : settings_(std::move(settings)), original_(std::move(original)), work_(work) {}

  Applied Apply(const Choice& choice) const override { return ApplyRemedies(original_, choice); }
  Cells MeasureAll(const Choice& choice) override;
  std::vector<Cells> Measure(const std::vector<RemedyTrial>& trials) override;
  std::optional<Objection> TryWork(const Choice& choice) override;
  Strings TraceWork(const Choice& choice) override;

 private:
  // Replaces those of earlier trials, and returns the ids.
  Strings Stage(const std::vector<RemedyTrial>& trials) const;
  Product Loaded(const Choice& choice) const;

  Settings settings_;
  Product original_;
  const Work& work_;
};

}  // namespace sm
