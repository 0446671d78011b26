// The `harden` entries of the catalogues.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// What a remedy changes in one engine's own terms.
struct EngineTerms {
  // Shell patterns for options, as "--name value", and the words of options. For an OCI runtime
  // these are its global flags.
  Strings drop;
  Strings add;
  Json spec = Json::object();  // A merge patch for the OCI configuration.
  std::string own_namespace;   // The type of one that the OCI configuration must make.
  // Put before bubblewrap. It takes {kept_variables} and {filter_fd}.
  Strings wrapper;
  int64_t tmpfs_bytes = 0;  // For each of bubblewrap's that has no size.
};

// One change, which is kept or left out as a whole.
struct Remedy {
  enum class Filter { kNone, kNativeEntry, kAllowList, kWidenedList, kTracedCalls };
  enum class User { kUnchanged, kOwner, kNobody };

  std::string name;
  std::string breaks;  // What it is known to break.
  Strings cells;       // Those that name it, as "<axis>.<probe>".

  bool is_last_resort = false;  // It is tried only for what the others have left.

  // Seccomp rules without an action. If the remedy is left out, an allow-list gets these calls.
  Json deny = Json::array();
  Filter filter = Filter::kNone;

  // The kernel's files, by their paths in the guest.
  Strings mask;
  Strings read_only;

  // The host's paths. {homes}, {protected}, {sockets} and {disks} stand for several.
  Strings hide;     // No mount shows them, or anything from inside them.
  Strings replace;  // No mount shows them, but what is mounted from inside them stays.
  Strings freeze;   // They become read-only, except for the workspace.
  Strings guard;    // Paths in the workspace that become read-only.

  User user = User::kUnchanged;
  bool map_ids = false;
  std::map<std::string, EngineTerms> terms;  // By one of Dialect::Names().

  bool changes_filter() const { return !deny.empty() || filter != Filter::kNone; }
};

// What a catalogue says of one cell.
struct CellRemedies {
  std::vector<const Remedy*> remedies;  // The first that closes the cell is enough.
  std::string advice;                   // In words.
  std::string stays;                    // Why it is left when no remedy fits. May be empty.
};

class RemedyBook {
 public:
  // Throws if a name is declared twice or never.
  explicit RemedyBook(const std::filesystem::path& catalogues);
  RemedyBook(const RemedyBook&) = delete;
  RemedyBook& operator=(const RemedyBook&) = delete;

  // In the order of the catalogues.
  const std::vector<Remedy>& all() const { return remedies_; }
  const CellRemedies& For(const std::string& cell) const;

 private:
  std::vector<Remedy> remedies_;
  std::map<std::string, CellRemedies> cells_;
};

}  // namespace sm
