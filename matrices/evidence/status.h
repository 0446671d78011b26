// Whether one build of an engine has one flaw. Doubt always gives "possibly affected".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "matrices/evidence/advisory.h"
#include "matrices/evidence/distribution.h"
#include "matrices/evidence/version.h"

namespace sm {

struct Build {
  Version version;
  bool own_numbers = false;  // A fork whose versions are not upstream's.
  std::optional<Package> package;
};

enum class Status {
  kAffected,
  kPossiblyAffected,
  kFixed,
  kNotAffected,
  kNotApplicable,  // Its only records are about other distributions' packages.
};

std::string_view NameOf(Status status);

struct Assessment {
  Status status = Status::kPossiblyAffected;
  std::string why;
  std::string fixed_in;  // The nearest later release that has the fix, if any is known.

  bool is_open() const {
    return status == Status::kAffected || status == Status::kPossiblyAffected;
  }
};

Assessment Assess(const Advisory& advisory, const Build& build);

}  // namespace sm
