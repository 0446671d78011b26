// Turns the answer of the probe's `kernel-reach` into what the guest can reach. Only a plain
// refusal on every route closes anything.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "fixtures/sandbox/observation.h"
#include "matrices/kernel/reach.h"

namespace sm {

// The probes that are tried in a way that loads no module.
using DryProbes = std::set<std::string>;

// The probe's arguments.
Strings KernelReachCall(const DryProbes& dry, std::chrono::seconds deadline);

// It leaves `modules` empty. Throws if the answer is incomplete or malformed.
GuestReach ReadGuestReach(const Observation& answer, const DryProbes& dry,
                          std::optional<Sudo> sudo);

// The arguments of a control on the host, for the entry points that the guest was refused. Empty if
// none is needed.
Strings KernelControlCall(const GuestReach& guest, const DryProbes& dry,
                          std::chrono::seconds deadline);

// Of those, the ones that the host's kernel lacks become absent.
void NoteWhatHostLacks(const Observation& control, GuestReach& guest);

}  // namespace sm
