#include "matrices/testing/helpers.h"

#include <cstdlib>
#include <utility>

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

void AssignEnv(const std::string& name, const std::optional<std::string>& value) {
  if (value) {
    setenv(name.c_str(), value->c_str(), 1);
  } else {
    unsetenv(name.c_str());
  }
}

}  // namespace

TempFolder::TempFolder() : TempFolder(fs::temp_directory_path()) {}

TempFolder::TempFolder(const fs::path& parent) : path_(parent / ("sm-test-" + RandomHex(8))) {
  fs::create_directory(path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::Write(const fs::path& name, std::string_view content) const {
  WriteFile(path_ / name, content);
  return path_ / name;
}

ScopedEnv::ScopedEnv(std::string name, const std::optional<std::string>& value)
    : name_(std::move(name)), previous_(GetEnv(name_)) {
  AssignEnv(name_, value);
}

ScopedEnv::~ScopedEnv() { AssignEnv(name_, previous_); }

std::string ErrorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

fs::path SourceFolder() { return MATRIX_SOURCE; }

std::optional<fs::path> SharedFolder() {
  fs::path shared = SourceFolder().parent_path() / "shared";
  if (!fs::exists(shared / "evidence")) return std::nullopt;
  return shared;
}

}  // namespace sm
