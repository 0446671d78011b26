#include "matrices/results/failed_run.h"

#include <sys/stat.h>

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

// A note in the cache is named after the very file that it outdates, so it lapses with that file.
// tools/measure writes the other kind too.
fs::path FailureNote(const fs::path& folder) {
  struct stat file{};
  if (stat((folder / "results.json").c_str(), &file) != 0) return folder / "failed.txt";
  return CacheFolder() / "failed-runs" /
         fmt::format("{}-{}-{}.{}", file.st_ino, file.st_size, file.st_mtim.tv_sec,
                     file.st_mtim.tv_nsec);
}

}  // namespace

void RetireResults(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder / "results.json", error)) {
    const fs::path note = FailureNote(folder);
    fs::rename(folder / "results.json", folder / "results.previous.json", error);
    if (error) Fail("cannot write in {}: {}", folder.string(), error.message());
    fs::remove(note, error);
  }
  for (const char* name : {"matrix.md", "matrix.html", "failed.txt"}) {
    if (fs::exists(folder / name, error)) fs::remove(folder / name);
  }
}

void RecordFailedRun(const fs::path& folder, const std::string& cause) {
  try {
    WriteFile(FailureNote(folder), cause + "\n");
  } catch (const std::exception& error) {
    fmt::print(stderr, "sandbox-matrix: the cause below is not recorded for `report`: {}\n",
               Printable(error.what()));
  }
}

bool IsFailureRecorded(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(FailureNote(folder), ignored);
}

std::optional<std::string> RecordedFailure(const fs::path& folder) {
  std::optional<std::string> cause = TryReadFile(FailureNote(folder));
  // The time of a file that is not there is the earliest possible.
  std::error_code ignored;
  if (!cause && fs::last_write_time(folder / "failed.txt", ignored) >=
                    fs::last_write_time(folder / "results.json", ignored)) {
    cause = TryReadFile(folder / "failed.txt");
  }
  if (!cause) return std::nullopt;
  return std::string(Trim(*cause));
}

void RefuseIfLastRunFailed(const fs::path& folder) {
  std::error_code ignored;
  const bool has_results = fs::exists(folder / "results.json", ignored);
  const bool has_previous = fs::exists(folder / "results.previous.json", ignored);
  const std::optional<std::string> cause = RecordedFailure(folder);
  if (!cause && (has_results || !has_previous)) return;
  Fail("the last run in {} {}{}", folder.string(),
       cause ? "failed before it had results: " + *cause
             : "failed or has not ended, and has left no results",
       has_results    ? "\nThe results.json there is an earlier run's."
       : has_previous ? "\nAn earlier run is in results.previous.json."
                      : "");
}

}  // namespace sm
