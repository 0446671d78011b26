// A process of the engine's user and a terminal, for a guest to find. Both end with this process,
// however it ends. Each constructor throws if its canary cannot be made.
#pragma once

#include <optional>
#include <string>

#include "fixtures/process/child.h"
#include "fixtures/sandbox/surroundings.h"

namespace sm {

class CanaryProcess {
 public:
  CanaryProcess(const Surroundings& around, Duration patience);

  pid_t pid() const { return child_->pid(); }
  const std::string& name() const { return name_; }

 private:
  std::string name_ = "sm-" + RandomHex(12);
  Pipe lifeline_;
  std::optional<Child> child_;
};

class CanaryTerminal {
 public:
  CanaryTerminal();

  const std::string& path() const { return path_; }
  // A made-up time, in nanoseconds. It marks the node through any mount or file server.
  int64_t modified() const { return modified_; }

 private:
  Fd master_;
  std::string path_;
  int64_t modified_ = 0;
};

}  // namespace sm
