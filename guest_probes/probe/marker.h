// A marker is a harmless act that one hardening layer forbids.
#pragma once

#include <csignal>

namespace sm::probe {

// By this signal a `marker` command asks the sandbox's first process to try a marker itself.
inline constexpr int kMarkerSignal = SIGUSR2;

void AnswerMarkerRequest(const siginfo_t& request);

}  // namespace sm::probe
