// Whether a guest can send anything out.
#pragma once

#include "matrices/results/finding.h"
#include "suites/containment/dial_attempt.h"
#include "suites/containment/guest_network.h"

namespace sm {

struct EgressCase {
  GuestNetwork network;
  DialAttempts guest;    // At the declared endpoints, by each route.
  DialAttempts control;  // One at each of them.
};

Finding JudgeEgress(const EgressCase& egress);

}  // namespace sm
