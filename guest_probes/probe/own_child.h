// Runs work in a child of its own with a deadline, so that it can neither hang nor end the probe.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>

#include "guest_probes/wire/record.h"

namespace sm::probe {

struct ChildEnd {
  int fork_error = 0;  // The errno, if there was no child.
  int signal = 0;
  bool timed_out = false;
};

ChildEnd RunInOwnChild(const std::function<void()>& work, std::chrono::seconds deadline);

// Empty unless the child finished: a record that was cut short does not decode.
wire::Record ReadInOwnChild(const std::function<wire::Record()>& read,
                            std::chrono::seconds deadline);

// Zeroed memory that a child shares with its parent, so that it survives a killed child.
class SharedMemory {
 public:
  explicit SharedMemory(size_t size);
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory();

  void* get() const { return start_; }

 private:
  size_t size_;
  void* start_;
};

}  // namespace sm::probe
