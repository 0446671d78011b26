#include "matrices/comparison/missing_host.h"

#include <algorithm>
#include <memory>
#include <new>

#include <curl/curl.h>

#include "matrices/results/failed_run.h"
#include "matrices/support/files.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

constexpr size_t kLongestHostCause = 1500;

std::string NameOfHostFolder(const std::string& path) {
  const fs::path folder = (fs::absolute(path) / "").lexically_normal();
  return folder.parent_path().filename();
}

std::string PercentDecoded(const std::string& text) {
  int size = 0;
  const std::unique_ptr<char, decltype(&curl_free)> decoded(
      curl_easy_unescape(nullptr, text.c_str(), 0, &size), curl_free);
  if (!decoded) throw std::bad_alloc();
  return {decoded.get(), static_cast<size_t>(size)};
}

std::string WhyNoResults(const fs::path& folder, const std::string& error) {
  std::error_code unknown;
  if (!fs::exists(folder, unknown)) {
    return unknown ? error : "there is no folder " + folder.string();
  }
  const std::string note = RecordedFailure(folder).value_or("");
  return note.empty() ? error : note;
}

}  // namespace

bool StandsForAHost(const std::string& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored)) return fs::is_directory(path, ignored);
  return !path.empty() && !path.ends_with(".json");
}

MissingHost DescribeMissingHost(const std::string& folder, const std::string& error,
                                const Strings& all_paths) {
  const std::string name = NameOfHostFolder(folder);
  const bool is_shared = std::ranges::any_of(all_paths, [&](const std::string& other) {
    return other != folder && NameOfHostFolder(other) == name;
  });
  const std::string cause = Join(Split(WhyNoResults(folder, error), " \t\r\n"), " ");
  return {Legible(is_shared ? folder : PercentDecoded(name)), folder,
          Legible(cause, kLongestHostCause)};
}

}  // namespace sm
