#include "tools/hooks/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include <fmt/format.h>

#include "matrices/document/document.h"
#include "matrices/support/install.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

constexpr size_t kBarColumns = 20;
constexpr const char* kClearLine = "\r\x1b[K";

size_t ScreenColumns() {
  winsize size{};
  const bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return is_known ? size.ws_col : kTerminalColumns;
}

}  // namespace

std::optional<Progress> ReadProgress(const std::string& line) {
  const Strings words = Split(line, " /#:");
  if (words.size() < 5 || words[2] != "Test") return std::nullopt;
  const int64_t done = ParseInteger(words[0]).value_or(-1);
  const int64_t total = ParseInteger(words[1]).value_or(-1);
  if (done < 0 || total < done) return std::nullopt;
  return Progress{static_cast<size_t>(done), static_cast<size_t>(total), words[4]};
}

std::string RenderProgress(const Progress& progress, size_t columns) {
  const size_t filled = kBarColumns * progress.done / std::max<size_t>(progress.total, 1);
  const std::string count =
      progress.total == 0 ? "starting" : fmt::format("{}/{}", progress.done, progress.total);
  return fmt::format("[{:<{}}] {} {}", std::string(filled, '#'), kBarColumns, count,
                     Printable(progress.cell))
      .substr(0, columns - 1);
}

ProgressBar::ProgressBar()
    : is_shown_(isatty(STDERR_FILENO) != 0 && GetEnv("TERM").value_or("dumb") != "dumb") {
  Show({});
}

ProgressBar::~ProgressBar() {
  if (is_shown_) std::fputs(kClearLine, stderr);
}

void ProgressBar::Show(const Progress& progress) const {
  if (!is_shown_) return;
  std::fputs((kClearLine + RenderProgress(progress, ScreenColumns())).c_str(), stderr);
}

}  // namespace sm
