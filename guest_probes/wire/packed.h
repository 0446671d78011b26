// A reading with its many arguments in a few words: `packed WORD...`. Some engines take few
// arguments, and none that is long: firejail 128, of about 4 KiB each.
#pragma once

#include "guest_probes/wire/batch.h"

namespace sm::wire {

inline constexpr const char* kPackedReading = "packed";

// A call with the same answer. It adds no character that a shell would read.
Call Pack(const Call& call);

// `words` are those after "packed". Throws if they are not from Pack.
Call Unpack(const std::vector<std::string>& words);

}  // namespace sm::wire
