// `packed`: another reading, with its arguments in a few words; see wire/packed.h.
#include "guest_probes/wire/packed.h"

#include "guest_probes/probe/command.h"

namespace sm::probe {
namespace {

const ReadingCommand kPackedCommand(wire::kPackedReading, [](const Arguments& words) {
  return TakeReading(wire::Unpack(words));
});

}  // namespace
}  // namespace sm::probe
