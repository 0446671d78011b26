// The operator's choices, from the SANDBOX_MATRIX_* variables.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "matrices/support/date.h"
#include "matrices/support/text.h"

namespace sm {

enum class Policy { kBaseline, kStrict };

std::string_view NameOf(Policy policy);

struct Settings {
  std::optional<std::filesystem::path> config;  // Laid over DataFolder().
  // A folder of product files that are read as if they lay in the operator's, ahead of those there.
  std::optional<std::filesystem::path> drafts;
  std::filesystem::path results;
  Policy policy = Policy::kBaseline;
  Strings required;
  std::optional<Date> as_of;  // Unset means the date of the newest evidence.
  std::string host_alias;
  bool load_modules = false;  // Probes may make the host's kernel load a module.
  bool raw_values = false;    // Evidence may hold the host's identifiers.
  bool in_lab = false;
  int slowdown = 1;  // Multiplies every deadline.
};

// How `harden` passes Settings::drafts on to its runs.
inline constexpr const char* kDraftsVariable = "SANDBOX_MATRIX_DRAFTS";

// Throws, naming the variable, if one is wrong or unknown.
Settings LoadSettings();

// Settings::results, which is known even when another variable is wrong.
std::filesystem::path ResultsFolder();

// Makes the variables that hold a relative path absolute, from `base`, and returns those changed.
// For a process whose children work in other folders.
std::map<std::string, std::string> AnchorPathVariables(const std::filesystem::path& base);

// Reads 1, true, yes or on, and their opposites; unset is false.
bool GetEnvFlag(const std::string& name);

}  // namespace sm
