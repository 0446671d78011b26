// Helpers for the project's own tests.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace sm {

// A fresh folder, removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  explicit TempFolder(const std::filesystem::path& parent);
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }

  // Makes the file's folders too, and returns its full path.
  std::filesystem::path Write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

// Sets or unsets a variable for the object's lifetime.
class ScopedEnv {
 public:
  ScopedEnv(std::string name, const std::optional<std::string>& value);
  ScopedEnv(const ScopedEnv&) = delete;
  ScopedEnv& operator=(const ScopedEnv&) = delete;
  ~ScopedEnv();

 private:
  std::string name_;
  std::optional<std::string> previous_;
};

// The message of the Error that `action` throws, or "no error".
std::string ErrorOf(const std::function<void()>& action);

std::filesystem::path SourceFolder();

// The upstream reference files, if they lie beside the checkout in ../shared.
std::optional<std::filesystem::path> SharedFolder();

}  // namespace sm
