// Runs ctest on behalf of a subcommand, with the settings that the environment holds.
#pragma once

#include <optional>

#include "fixtures/process/run.h"
#include "matrices/results/run.h"
#include "tools/hooks/ctest_arguments.h"

namespace sm {

enum class CtestFolder {
  kInResults,  // The suite's own folder may be read-only.
  kBuild,      // As plain ctest, with its paths and its memory of failed tests.
};

struct CtestRun {
  ExecResult ctest;
  // Nothing if ctest only listed, or left no results; the cause has then been printed.
  std::optional<RunResults> results;
  bool has_printed_summary = false;
};

// Unless the arguments ask for ctest's own output, that goes into ctest.log in the results folder.
CtestRun RunCtest(const CtestArguments& arguments, CtestFolder folder);

// The same for products and ctest's options. It prints no summary, and throws if there are no
// results.
RunResults RunCells(const Strings& arguments);

}  // namespace sm
