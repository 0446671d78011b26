// Keeps an earlier run's results from being taken for those of a run that left none.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace sm {

// As a run begins: results.json becomes results.previous.json, and the reports go.
void RetireResults(const std::filesystem::path& folder);

// Notes why a run failed before it had results. If the folder cannot be written, so that the
// earlier results.json is still there, the note goes into the user's cache. Never throws.
void RecordFailedRun(const std::filesystem::path& folder, const std::string& cause);

bool IsFailureRecorded(const std::filesystem::path& folder);

// The noted cause, which may be empty. Whoever gathers results from other hosts may write
// failed.txt too, so it also counts beside a results.json, unless that is newer.
std::optional<std::string> RecordedFailure(const std::filesystem::path& folder);

// Throws, with the cause if it is known, if the folder's last run left no results.json.
void RefuseIfLastRunFailed(const std::filesystem::path& folder);

}  // namespace sm
