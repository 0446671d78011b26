// ctest as a child that shares our terminal and process group, so that Ctrl-C reaches it.
#pragma once

#include <filesystem>
#include <string>

#include "fixtures/process/run.h"

namespace sm {

// Its output is ours.
ExecResult RunCtestAloud(const Strings& command);

// Its output goes into the log, and a terminal gets a progress bar.
ExecResult RunCtestIntoLog(const Strings& command, const std::filesystem::path& log);

// What the log holds besides the lines for each test.
std::string ReadCtestRemarks(const std::filesystem::path& log);

}  // namespace sm
