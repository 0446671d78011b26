// Runs that a command makes for itself. Nothing gates them, and the last run's results stay.
#pragma once

#include <filesystem>
#include <string>

#include "fixtures/keeper/state.h"
#include "matrices/results/run.h"

namespace sm {

// The operator's, with the policy and the required products taken out of the environment.
Settings SettingsWithoutGate();

// A run's state folder, which only its owner can read and `clean` knows, as long as this lives.
class ScratchRun {
 public:
  // Sends the results of later runs into the folder, for which it waits its turn.
  explicit ScratchRun(const std::filesystem::path& results);
  ScratchRun(const ScratchRun&) = delete;
  ScratchRun& operator=(const ScratchRun&) = delete;
  ~ScratchRun();

  const RunState& state() const { return state_; }
  std::filesystem::path config() const { return state_.plan() / "config"; }

 private:
  Fd turn_;
  RunState state_;
};

// RunCells, on all processors.
RunResults RunCellsAtOnce(const Strings& arguments);

// Empty if every cell was measured, or could say why it does not apply.
std::string WhyUnmeasured(const RunResults& run);

}  // namespace sm
