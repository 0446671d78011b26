// A bar on the terminal that shows how far a run is.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sm {

struct Progress {
  size_t done = 0;
  size_t total = 0;
  std::string cell;  // The last one that ended.
};

// From ctest's line for a test that has ended: " 12/976 Test  #3: runc.surface.bpf ... Passed".
std::optional<Progress> ReadProgress(const std::string& line);

// One line that is narrower than the screen, so that the next can be written over it.
std::string RenderProgress(const Progress& progress, size_t columns);

// Draws on the standard error if that is a terminal, and clears its line on destruction.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  bool is_shown() const { return is_shown_; }
  void Show(const Progress& progress) const;

 private:
  bool is_shown_;
};

}  // namespace sm
