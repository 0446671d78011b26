#pragma once

#include <memory>
#include <string>

#include "matrices/support/fd.h"
#include "matrices/support/json.h"

namespace sm {

// A policy as libseccomp compiles it. It kills whatever uses an entry that the policy does not
// list.
class CompiledPolicy {
 public:
  // Throws for what it cannot compile, such as Docker's `includes`, since a condition that was
  // passed over would allow more than the policy says.
  explicit CompiledPolicy(const Json& policy);

  // The program, as bubblewrap reads it: in a file without a name.
  Fd Export() const;

  // On this process.
  void Install(bool sets_no_new_privs) const;

 private:
  void AddRule(const Json& rule, uint32_t default_action) const;

  std::unique_ptr<void, void (*)(void*)> filter_;
};

}  // namespace sm
