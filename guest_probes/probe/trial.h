// Runs one call in a child of its own, with a deadline, and reports how far it came.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "guest_probes/wire/record.h"

namespace sm::probe {

struct TrialOptions;

// Lives in memory that the child shares with its parent, so it survives a killed child.
class Trial {
 public:
  // Announces a step that only prepares: its failure says nothing about the primitive.
  void Prepare(const char* step) { Begin(step, false); }

  // Announces the measured call.
  void Call(const char* step) { Begin(step, true); }

  // Takes the current step's result at once, saving errno if it is negative. True if it worked.
  bool Result(long result);
  void Failed(int error);

  bool has_worked() const { return has_result_ && error_ == 0; }

  // A further number. Once a result is in, nothing that happens while taking notes changes it.
  void Note(const char* name, long value);

  // With this, a device is looked for but not opened, since opening it might load a module.
  bool stat_only = false;

 private:
  friend wire::Record RunTrial(void (*)(Trial&), const TrialOptions&);

  void Begin(const char* step, bool is_measured);

  struct Noted {
    const char* name;  // A literal, and so at one address in parent and child.
    long value;
  };

  const char* step_ = "start";
  bool is_measured_ = false;
  bool has_result_ = false;
  int error_ = 0;
  std::array<Noted, 4> notes_{};
};

struct Credentials {
  uid_t uid = 0;
  gid_t gid = 0;
  uint64_t capabilities = 0;
};

struct TrialOptions {
  std::chrono::seconds deadline{5};
  bool stat_only = false;
  std::optional<Credentials> credentials;  // To drop to first: a control that is the guest's peer.
};

// Keys: step, measured, done, errno, signal, timed_out, and note.<name>.
wire::Record RunTrial(void (*attempt)(Trial&), const TrialOptions& options);

}  // namespace sm::probe
