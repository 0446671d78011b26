// What the guest shares with whatever is outside it, seen by stat and listing only.
#pragma once

#include "guest_probes/wire/record.h"

namespace sm::probe {

wire::Record ReadNamespaces();
wire::Record ReadMountedFolders();
wire::Record FindEngineSockets();
wire::Record FindBlockDevices();

}  // namespace sm::probe
