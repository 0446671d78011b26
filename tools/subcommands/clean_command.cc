// `sandbox-matrix clean`: removes what runs that are over have left. Live runs are left alone.
#include <memory>

#include "fixtures/keeper/keeper.h"
#include "fixtures/keeper/kept_sandbox.h"
#include "fixtures/sandbox/redact_keys.h"
#include "matrices/declarations/settings.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/json_members.h"
#include "matrices/support/legible.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

// False if the sandbox may still exist.
bool CleanSlot(const Slot& slot, bool forget) {
  const std::string name = slot.folder.stem();
  if (!fs::exists(slot.record())) return true;
  const Fd no_keeper = TryLock(slot.lock());
  // A record that cannot be read is DestroyRecorded's to report.
  const Json record = Json::parse(TryReadFile(slot.record()).value_or(""), nullptr, false);
  RedactKeysOf({.document = MemberAt(MemberAt(record, "product"), "document")});
  if (no_keeper) DestroyRecorded(slot);
  if (!fs::exists(slot.record())) {
    fmt::print("removed the sandbox of {}\n", name);
    return true;
  }
  fmt::print(stderr, "could not remove the sandbox of {}: {}\n", name,
             Legible(TryReadFile(slot.failure()).value_or("its keeper does not stop")));
  if (forget) fs::remove(slot.record());
  return forget;
}

int Clean(bool forget) {
  const Settings settings = LoadSettings();
  bool is_clean = true;
  for (const RunState& run : RunState::All()) {
    if (run.IsLive()) {
      fmt::print("left run {} alone: it is still going\n", run.id());
      continue;
    }
    StopKeepers(run.Slots(), settings.slowdown);
    for (const Slot& slot : run.Slots()) is_clean &= CleanSlot(slot, forget);
    run.RemoveIfEmpty();
  }
  if (!is_clean) Fail("remove what is left by hand, then run `sandbox-matrix clean --forget`");
  fmt::print("nothing is left over\n");
  return kExitFine;
}

const Subcommand kClean("clean", "Remove sandboxes that a crashed run left", [](Usage& usage) {
  auto forget = std::make_shared<bool>();
  usage.Flag("--forget", *forget, "Drop the record of a sandbox that cannot be removed")
      .Action([forget] { return Clean(*forget); });
});

}  // namespace
}  // namespace sm
