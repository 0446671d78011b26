// A product's settings in its engine's terms, and the changes that remedies make to them.
#pragma once

#include <sys/types.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "matrices/declarations/product.h"
#include "tools/remedies/remedy.h"

namespace sm {

// Its paths are as the product writes them, with any placeholder.
struct GuestMount {
  std::string source;  // Empty unless it is something of the host's.
  std::string destination;
  bool read_only = false;

  bool operator==(const GuestMount&) const = default;
};

// What covers a file. A folder is covered by a mount without a source, which is a tmpfs.
inline constexpr const char* kEmptyFile = "/dev/null";

struct GuestUser {
  uid_t uid = 0;
  gid_t gid = 0;
};

// Of the files that hold a policy.
inline constexpr size_t kPolicyColumns = 110;

// A change that the engine cannot make throws Unavailable, with the reason.
class Dialect {
 public:
  virtual ~Dialect() = default;

  // Under which names a remedy may have terms for this engine. The first that it has applies.
  virtual Strings Names() const = 0;
  virtual void Change(const EngineTerms& terms) = 0;

  // With the devices that are passed in. A later mount covers an earlier one.
  virtual std::vector<GuestMount> Mounts() const = 0;
  // It comes to lie over the mount that holds its place, and under those that lie inside it.
  virtual void Add(const GuestMount& mount) = 0;
  virtual void Remove(const GuestMount& mount) = 0;
  virtual void MakeReadOnly(const GuestMount& mount) = 0;

  // These are for the kernel's files.
  virtual void Mask(const std::string& path) = 0;
  virtual void Protect(const std::string& /*path*/) {}

  virtual void RunAs(GuestUser user) = 0;
  // If `keeps_user`, the guest's own ids stay what they are on the host, unless they are root's.
  virtual void MapIds(bool /*keeps_user*/) {}

  // Null if there is none, or ours is added beside it. Nothing if it is built into the engine.
  virtual std::optional<Json> OwnPolicy() const = 0;
  virtual void SetPolicy(const Json& policy) = 0;

  // The product's, with the changes.
  virtual Json Document() const = 0;
};

// Throws Unavailable, with the reason, for a product that `harden` cannot change.
std::unique_ptr<Dialect> DialectOf(const Product& product);

std::unique_ptr<Dialect> MakeOciDialect(const Product& product);
std::unique_ptr<Dialect> MakeDockerDialect(const Product& product);
std::unique_ptr<Dialect> MakeBwrapDialect(const Product& product);

// The index of the mount that decides what is at the place, if there is one.
std::optional<size_t> MountAt(const std::vector<GuestMount>& mounts, const std::string& place);

// The mount that hides one of the kernel's files or folders.
GuestMount MaskOver(const std::string& path);

// The guest's first id, the host's first id and a count, for each range. `kept` is 0 for none.
std::vector<std::array<uint64_t, 3>> UnusedIdRanges(uint64_t kept);

// "<stem>.json", or a name like it that the product's `files` lack.
std::string FreeFileName(const Json& document, const std::string& stem);

}  // namespace sm
