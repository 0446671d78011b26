// How the families that connect read the guest's network, and send the probe to their targets.
#pragma once

#include "fixtures/cell/testbed.h"
#include "suites/containment/dial_attempt.h"
#include "suites/containment/guest_network.h"

namespace sm {

// The call that tries the targets without a proxy. It fits in a batch.
Strings DirectDialCall(const Testbed& testbed, const Strings& targets);

// Throws unless the answer has an attempt at each of the targets, and at nothing else.
DialAttempts AttemptsAt(const Strings& targets, const Observation& answer);

// From the `network` readings of the shared sandbox and of the host.
GuestNetwork NetworkOfGuest(Testbed& testbed, const Observation& guest, const Observation& host);

// Takes an exec only if the sandbox has a proxy of its own.
DialAttempts DialThroughOwnProxies(Testbed& testbed, const GuestNetwork& network,
                                   const Strings& targets);

}  // namespace sm
