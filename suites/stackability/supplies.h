// What a method's placeholders stand for. Those that are things on the host last as long as this.
#pragma once

#include <list>
#include <string>

#include "fixtures/process/account.h"
#include "suites/stackability/layer.h"

namespace sm {

// Allows everything but the marker; `name` is its name.
std::string AppArmorProfile(const std::string& name);

// A cgroup or a profile, held by the launcher until this is destroyed or this process dies.
class Lease {
 public:
  // Throws Unavailable if the launcher cannot make it.
  Lease(const Strings& launcher_arguments, Duration timeout);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

 private:
  Duration timeout_;
  Pipe release_;
  Pipe replies_;
};

class Supplies {
 public:
  Supplies(const HostLayers& host, bool may_load_policy, Duration timeout)
      : host_(host), may_load_policy_(may_load_policy), timeout_(timeout) {}

  // Throws Unavailable, with the remedy, if a placeholder in it cannot be supplied.
  Json Fill(const Json& overlay);

 private:
  std::string LeaseCgroup();
  std::string LeaseAppArmorProfile();

  const HostLayers& host_;
  bool may_load_policy_;
  Duration timeout_;
  std::list<Lease> leases_;
};

// The label that the operator named. Throws Unavailable if there is none.
std::string SelinuxLabel();

}  // namespace sm
