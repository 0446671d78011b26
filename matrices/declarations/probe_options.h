// The `options` of a catalogue's entries, for each suite that has any.
#pragma once

#include <string>
#include <vector>

#include "matrices/declarations/layers.h"
#include "matrices/support/text.h"

namespace sm {

struct Probe;

struct PrimitiveOptions {
  std::vector<int> reached_on;  // Errnos that only the kernel's handler gives.
  std::vector<int> denied_on;   // Errnos that are a refusal for this call, beyond the usual ones.
  Strings not_tried;            // Routes that the probe leaves out.
  Strings notes;                // The numbers that the probe notes beside its result.
  bool stages = false;          // Report a user namespace's later stages.
  // The kernel checks that capability at the write, which is never made.
  bool write_needs_sys_admin = false;
};

struct BoundaryOptions {
  std::string reading;         // The probe's: namespaces, folders, sockets or block-devices.
  std::string namespace_name;  // With namespaces: pid, net or ipc.
};

struct IdentifierOptions {
  enum class Compare { kValues, kCounters, kLoad };
  // What a leak is accepted by: its counters, its kinds of address, or its share of the values.
  enum class Parts { kNone, kCounters, kAddresses, kShare };

  Compare compare = Compare::kValues;
  Parts parts = Parts::kNone;
  Strings commonplace;   // Shell patterns for values that identify nothing.
  Strings same_in_a_vm;  // Patterns for values that a virtual machine may have of its own accord.
  // Whether the host's values are kept out of messages. Counters never are, and other values may be
  // so short that they would blot out ordinary words.
  bool redact = true;
};

struct WorkloadOptions {
  std::string workload;  // One of the probe's own; empty for a product's.
  Strings command;       // A product's.
  int repeat = 1;
};

inline constexpr const char* kFilesSuite = "files";

struct FileOptions {
  enum class Question { kRead, kWrite, kRealHome, kProtected, kOutside };

  Question question = Question::kRead;
  Strings home;     // Canaries, by their paths in the stand-in home.
  Strings project;  // The same for the stand-in project, and what is tried in a real workspace.
};

// Each throws, naming the probe and the option, if an option is unknown, missing or wrong.
PrimitiveOptions PrimitiveOptionsOf(const Probe& probe);
BoundaryOptions BoundaryOptionsOf(const Probe& probe);
IdentifierOptions IdentifierOptionsOf(const Probe& probe);
WorkloadOptions WorkloadOptionsOf(const Probe& probe);
FileOptions FileOptionsOf(const Probe& probe);
Layer LayerOf(const Probe& probe);

// The same for the probe's suite, whichever that is. An unknown suite throws too.
void CheckOptions(const Probe& probe);

}  // namespace sm
