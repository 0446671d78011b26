// A distribution's package of an engine, and what that distribution's own records say of it.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "matrices/support/json.h"

namespace sm {

struct Package {
  std::string name;
  std::string version;
  std::optional<std::string> changelog;  // Newest entry first. Minimal images leave it out.
  std::string distribution;              // NAME and VERSION_ID of os-release; empty if unknown.
  std::string release;
  bool is_dpkg = false;
};

// Affected versions, in the packager's own numbers. An empty bound is open.
struct PackageRange {
  std::string ecosystem;  // As OSV writes it: "Debian:12", "Ubuntu:20.04:LTS".
  std::string introduced;
  std::string fixed;
  std::string last_affected;

  bool operator==(const PackageRange&) const = default;

  bool Holds(std::string_view version) const;

  // Whether it may be about this package, and whether it surely is and can be compared with it.
  bool MayConcern(const Package& package) const;
  bool Decides(const Package& package) const;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PackageRange, ecosystem, introduced, fixed,
                                                last_affected)

// "22.04" of "Ubuntu:Pro:22.04:LTS". Empty if the ecosystem names none.
std::string ReleaseOfEcosystem(const std::string& ecosystem);

// The order of deb-version(7).
std::weak_ordering CompareDebianVersions(std::string_view a, std::string_view b);

}  // namespace sm
