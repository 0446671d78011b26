#include "suites/cve/package.h"

#include <chrono>
#include <string>
#include <system_error>

#include "fixtures/process/run.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

constexpr std::chrono::seconds kQueryTimeout(60);

// Its output; nothing if the tool is missing or says no.
std::optional<std::string> Query(const Strings& command) {
  if (!FindProgram(command.front())) return std::nullopt;
  ExecResult result =
      RunProcess({.argv = command, .env = {{"LC_ALL", "C"}}}, kQueryTimeout, {}, kMaxFileBytes);
  return result.ok() ? std::optional(std::move(result.out)) : std::nullopt;
}

std::optional<std::string> DebianOwner(const std::string& file) {
  // With a merged /usr, dpkg may know the file by its older name.
  for (const std::string& path : {file, file.starts_with("/usr/") ? file.substr(4) : file}) {
    const auto owners = Query({"dpkg-query", "--search", path});
    if (!owners) continue;
    // A diverted file is somebody else's.
    if (owners->find("diversion ") != std::string::npos) return std::nullopt;
    return owners->substr(0, owners->find_first_of(":,"));
  }
  return std::nullopt;
}

std::optional<Package> FindDebianPackage(const fs::path& file) {
  const auto name = DebianOwner(file);
  if (!name) return std::nullopt;
  Package package{
      .name = *name,
      .version = Query({"dpkg-query", "--show", "--showformat=${Version}", *name}).value_or("")};
  for (const std::string& path :
       Split(Query({"dpkg-query", "--listfiles", *name}).value_or(""), "\n")) {
    if (path.ends_with("/changelog.Debian.gz")) package.changelog = Query({"gzip", "-dcf", path});
  }
  return package;
}

std::optional<Package> FindRpmPackage(const fs::path& file) {
  const Strings fields =
      Split(Query({"rpm", "-qf", "--queryformat", "%{NAME} %{VERSION}-%{RELEASE}\\n", file})
                .value_or(""));
  if (fields.size() != 2) return std::nullopt;
  return Package{fields[0], fields[1], Query({"rpm", "-qf", "--changelog", file})};
}

// See os-release(5).
std::string OsReleaseValue(const std::string& key) {
  std::optional<std::string> text = TryReadFile("/etc/os-release");
  if (!text) text = TryReadFile("/usr/lib/os-release");
  for (const std::string& line : Split(text.value_or(""), "\n")) {
    if (line.starts_with(key + "=")) return Join(Split(line.substr(key.size() + 1), "\"'"), "");
  }
  return "";
}

}  // namespace

std::optional<Package> FindPackage(const fs::path& program, const Version& version) {
  std::error_code error;
  const fs::path file = fs::canonical(program, error);
  if (error) return std::nullopt;
  std::optional<Package> package = FindDebianPackage(file);
  if (package) package->is_dpkg = true;
  if (!package) package = FindRpmPackage(file);
  if (!package || ParseVersion(package->version) != version) return std::nullopt;
  package->distribution = OsReleaseValue("NAME");
  package->release = OsReleaseValue("VERSION_ID");
  return package;
}

}  // namespace sm
